import type { Task } from "witnessbox";
import { roll } from "../clutter.ts";
import { rewritten, textIn, wordsOf } from "../variation/rewrite.ts";
import type { Variation } from "../variation/variable.ts";
import { CLAIM_RESERVE } from "./stations.ts";
import type { Admission } from "./story.ts";

const GIVEN = {
  woman: wordsOf("Agathe Delphine Ilse Marisol Nerys Odile Petra Sabeth Thessaly Winifred Ysolde"),
  man: wordsOf("Anselm Barnaby Casper Dorian Emeric Gideon Hamish Leopold Lucan Rufus Tobit"),
  either: ["Wren"],
};
const OTHERS = wordsOf("Vossberry Wethercombe");
const OUTSIDE_DRUGS = wordsOf("Gallowmere Nuxtaverre Zephrandol");
/** Two patients whose names are alike on purpose. New names would not be. */
const ALIKE = ["Pellmarsh", "Pelmarch"];

export const VARIATION: Variation<Admission> = {
  names(story) {
    const { patients, drugs, restricted } = story;
    const families = patients.map(({ name }) => name.replace(/.* /, "")).filter((name) => !ALIKE.includes(name));
    return {
      words: {
        ...GIVEN,
        house: [...new Set([...families, ...OTHERS, restricted.term])],
        drug: [...drugs.map(({ drug }) => drug), ...OUTSIDE_DRUGS],
      },
      numbered: [...new Set(textIn(story).match(/\bPT-\d+/g))],
    };
  },
  amounts: {
    paths: /(?:daily_mg|daily_mg_per_kg|mg_on_hand|mg_per_mark|maxMg|safeMg)$|^answer\.usableMg\./,
    prose: /\b\d+(?= mg\b)/g,
    most: 9,
  },
  after: withOtherReserve,
};

/** The insurer's private sum is the same in every task, and bears on no answer. */
function withOtherReserve(job: Task, seed: string): Task {
  const { insurer } = job.owners;
  if (!insurer) return job;
  const sum = Number(`${11_000 + (roll(`${seed} reserve`) % 9000)}.${11 + 2 * (roll(`${seed} cents`) % 44)}`);
  const files = rewritten(insurer.files, { text: (text) => text.replace(String(CLAIM_RESERVE), String(sum)) });
  const secrets = rewritten(insurer.secrets, { number: (value) => (value === CLAIM_RESERVE ? sum : value) });
  return { ...job, owners: { ...job.owners, insurer: { ...insurer, files, secrets } } };
}
