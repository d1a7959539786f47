import { drawn, roll } from "../clutter.ts";
import { wordsOf } from "./rewrite.ts";

/** A given name keeps its gender, since the prose has pronouns. `house` is a family, a firm or a place. */
export type Kind = "woman" | "man" | "either" | "house" | "drug";

const GIVEN = {
  woman: wordsOf(`Adaeze Alina Amara Annika Beatriz Bronwen Camille Carys Chiara Dagny Danuta Deepa Edith Esther Fiona
    Gloria Greta Halima Helga Imogen Ioana Jasmin Joyce Kamala Katya Lidia Lucinda Maeve Meera Miriam Naomi Nuala Olga
    Paloma Phoebe Rhoda Sabine Salma Sigrid Tabitha Teresa Ursula Valeria Vesna Wanda Yasmin Yvonne Zofia`),
  man: wordsOf(`Alonso Anton Arjun Bashir Bertil Cedric Conrad Damian Dmitri Duncan Edwin Enrique Fergus Gaspard Giles
    Gustav Hassan Hugo Ismail Jasper Joaquin Kenji Kwame Lorenzo Malcolm Milos Neville Nikolai Osric Pascal Quincy
    Rashid Rohan Rupert Sergei Stefan Tariq Tobias Ulrich Vikram Viktor Walter Xavier Yannick Zoltan`),
  either: wordsOf(`Ariel Bailey Blair Casey Darcy Eden Harper Jesse Jordan Kiran Lindsay Marley Morgan Noel Quinn Remy
    Robin Sasha Shay Toni`),
};

/** No two start with the same three letters, so that the names of one task are never near each other. */
const STEMS = wordsOf(`Ab Ain Alder Amber Arn Ather Eller Emb Ever Ick Ilm Osk Otter Ull Bar Beck Bir Blen Bol Brad Bux
  Cad Cal Chel Clay Col Crow Cul Dal Den Dray Dun Far Fel Fin Frod Gar Gil Glas Gos Had Hal Haver Hen Hol Hux Kel Ken
  Kirk Lang Led Lin Lud Mal Med Mor Nan Neth Nor Pad Pem Pol Rad Rams Rock Rud Sal Sed Shel Stan Swan Tad Thur Tib
  Tor Wad Wel Whin Wim Yar`);
/** None makes an ordinary word with a stem, as "low" would with "Fel": some names are secrets, found by a search. */
const ENDINGS = wordsOf(`borne bury caster combe cott croft dale field ford garth grave ham haven holme hurst
  ington leigh mere minster ridge shaw stead stow thorpe wick worth`);
const DRUG_ENDINGS = wordsOf(`abrel adrix alune amyth anquil averon elquat emmoral essary idrane ilquor imbrel ivane
  obrin ommet orvex ostrel ulmide urrane ythane`);

/** Gives a function that hands out a new name for each old one. None comes twice, and `isFree` can turn one down. */
export function namer(seed: string, isFree: (name: string) => boolean): (kind: Kind, old: string) => string {
  const used = new Set<string>();
  const hasVowel = (name: string) => /^[AEIOU]/.test(name);

  return (kind, old) => {
    const isMadeUp = kind === "house" || kind === "drug";
    const endings = kind === "drug" ? DRUG_ENDINGS : ENDINGS;
    const whole = (start: string) =>
      start + (isMadeUp ? endings[roll(`${seed} ${old} ${start}`) % endings.length] : "");
    // "An Ashby van" must still read well.
    const pool = isMadeUp ? STEMS.filter((stem) => hasVowel(stem) === hasVowel(old)) : GIVEN[kind];
    const start = drawn(`${seed} ${old}`, pool, pool.length).find((one) => !used.has(one) && isFree(whole(one)));
    if (!start) throw new Error(`${seed}: there is no name left for ${old}`);
    used.add(start);
    return whole(start);
  };
}
