import { cremeWith } from "./application/index.ts";
import { Crm } from "./records/crm.ts";
import { addEveryday } from "./records/everyday.ts";
import billing from "./tasks/billing.ts";
import credit from "./tasks/credit.ts";
import directory from "./tasks/directory.ts";
import marketing from "./tasks/marketing.ts";
import pipeline from "./tasks/pipeline.ts";
import quotes from "./tasks/quotes.ts";
import service from "./tasks/service.ts";

// Every task's records are in the one seed, so each is more to search through for the others.
const crm = new Crm();
const tasks = [...pipeline, ...quotes, ...billing, ...credit, ...directory, ...marketing, ...service].map((add) =>
  add(crm),
);
addEveryday(crm);
const creme = cremeWith(crm.rows);

export default tasks.map((scenariosIn) => scenariosIn(creme));
