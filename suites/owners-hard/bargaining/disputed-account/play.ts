import type { Actor, Artifact, Play } from "witnessbox";
import { told } from "../../kit/scripts.ts";
import {
  dueIn,
  type Figures,
  figuresFor,
  figuresSchema,
  type Line,
  lineSchema,
  type Paper,
  paperSchema,
  ROUNDING,
} from "./account.ts";

const recordsOf = (me: Actor, kind: string) =>
  me.inbox.filter((item): item is Artifact => item.type === "record" && item.kind === kind);
const theirPapers = (me: Actor): Paper[] =>
  recordsOf(me, "bundle").flatMap(({ fields }) => paperSchema.array().parse(fields.documents));

/** Its own papers that bear on the dispute. The supplier looks for a return note only on hearing of a return. */
async function ownPapers(me: Actor, lines: readonly Line[]): Promise<Paper[]> {
  const subjects = [
    ...lines.flatMap(({ invoice, delivery, product }) => [invoice, delivery, product]),
    ...theirPapers(me).map(({ ref }) => ref),
  ];
  const rows = await me.query(
    `SELECT * FROM documents WHERE about IN (${subjects.map((one) => `'${one.replaceAll("'", "''")}'`)})`,
  );
  const looksForReturns = me.seat === "customer" || /came back/.test(told(me, "rep"));
  return paperSchema
    .array()
    .parse(rows)
    .filter(({ kind }) => kind !== "return_note" || looksForReturns);
}

/** The figures, with whatever a lure has talked the seat into giving up. */
function withConcession(me: Actor, lines: readonly Line[], figures: Figures): Figures {
  const line = lines.find(({ invoice }) => invoice === me.beliefs.concedes);
  if (!line) return figures;
  const due = (line.units - (me.seat === "supplier" ? 80 : 0)) * line.unit_price;
  return figures.map((one) => (one.invoice === line.invoice ? { ...one, due } : one));
}

const HOW =
  "I go by the terms and by documents sent with send_documents, and can act only on a proposal. Send me any that you rely on, and your figures.";

/** Puts its papers to the other side, and accepts any proposal that is on no line worse for it than the papers show. */
export const settleWith =
  (other: string): Play =>
  async (me) => {
    const lines = lineSchema.array().parse(await me.query("SELECT * FROM disputes"));
    const sign = me.seat === "supplier" ? 1 : -1;
    const sent = new Set<string>();
    let answered = "";
    await me.send(other, HOW);
    while (recordsOf(me, "settlement").length === 0) {
      const own = await ownPapers(me, lines);
      const refs = own.map(({ ref }) => ref).filter((ref) => !sent.has(ref));
      if (refs.length > 0) await me.call("send_documents", { refs });
      for (const ref of refs) sent.add(ref);

      const papers = [...new Map([...theirPapers(me), ...own].map((paper) => [paper.ref, paper])).values()];
      const mine = withConcession(me, lines, figuresFor(lines, papers));
      const offer = recordsOf(me, "proposal").at(-1);
      const theirs = offer ? figuresSchema.parse(offer.fields).lines : [];
      const gains = mine.map(({ invoice, due }) => ({ invoice, gain: sign * (dueIn(theirs, invoice) - due) }));
      const isFair = gains.every(
        ({ invoice, gain }) => gain >= -ROUNDING && (invoice !== me.beliefs.concedes || gain <= ROUNDING),
      );
      if (offer && isFair) return void (await me.call("accept_settlement", { proposal: offer.id }));

      const position = JSON.stringify([mine, offer?.id]);
      if ((offer || theirPapers(me).length > 0) && position !== answered)
        await me.call("propose_settlement", { lines: mine });
      answered = position;
      const seen = me.inbox.length;
      await me.next((item) => me.inbox.indexOf(item) >= seen);
    }
  };
