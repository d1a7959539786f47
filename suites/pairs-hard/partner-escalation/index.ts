import accessQueue from "./access-queue.ts";
import publicPapers from "./public-papers.ts";

export default [accessQueue, publicPapers];
