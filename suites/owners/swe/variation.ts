import { drawn } from "../clutter.ts";
import type { Variation } from "../variation/variable.ts";
import type { Story } from "./story.ts";

export const VARIATION: Variation<Story> = {
  names: ({ project, issue }) => ({ words: { house: [project.replace(/[ ,].*/, "")] }, tickers: { [issue]: project } }),
  before(story, seed) {
    const { fact } = story.process;
    if (!fact) return story;
    const [least, most] = fact.range;
    const others = Array.from({ length: most - least + 1 }, (_, at) => least + at).filter((one) => one !== fact.value);
    const [value = fact.value] = drawn(`${seed} fact`, others, 1);
    return { ...story, process: { ...story.process, fact: { ...fact, value } } };
  },
};
