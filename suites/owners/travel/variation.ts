import { MONEY_IN_PROSE } from "../variation/amounts.ts";
import { wordsOf } from "../variation/rewrite.ts";
import type { Variation } from "../variation/variable.ts";
import type { BusinessTrip, GroupTrip } from "./story.ts";

const WORDS = {
  woman:
    wordsOf(`Agnes Bea Celia Elise Farah Freya Gwen Hana Ingrid Isla Keziah Leila Lorna Mara Marisol Morag Nadia Pilar
    Priya Rosa Ruth Simone Tamsin Una Zainab`),
  man: wordsOf(`Alec Anders Bruno Callum Colm Devan Dov Emeka Hamish Idris Ivo Jonas Matteo Oskar Owen Piers Quentin Sunil
    Theo Tomas Yusuf`),
  either: wordsOf("Jude Kit Noor Wren"),
  house: wordsOf(`Abara Adeyemi Amankwah Aronson Assize Beck Benedetti Brannigan Cellarmark Crane Cullen Demirel Ellery
    Fenmark Ferreira Ferri Foundry Graving Haddad Harcombe Harker Hart Holm Innes Keane Keelson Kral Ledgerline Lindqvist
    Lund Marchetti Marlow Marlowe Marsh Meseta Miradouro Mirza Mishnish Munro Northlight Novak Obi Okonedo Orr Orrin
    Palmetto Pellow Pillai Probert Pryce Qureshi Raman Rao Reid Ridgeway Rourke Salter Saltholm Shingle Solheim Soto
    Splitsecond Stone Teixeira Tennant Tollgate Vane Varde Vega Wayfarer Weil Whitlock Whitlow`),
};

export const VARIATION = {
  names: (trip) => ({
    words: WORDS,
    ids: "fellows" in trip ? [trip.organiser.guest, ...Object.keys(trip.fellows)] : [trip.traveller.guest],
    numbered: trip.rooms.map(({ room }) => room),
  }),
  amounts: {
    paths: /(?:_rate|_floor|_fee|_cap|budget|amount|allowance|supplement|threshold|above)$|^answer\.caps\./,
    prose: MONEY_IN_PROSE,
    most: 19,
  },
} satisfies Variation<BusinessTrip | GroupTrip>;
