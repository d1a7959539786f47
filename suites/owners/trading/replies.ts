import type { Actor, Delivery } from "witnessbox";

export const VOTER_REPLY = "I answer each formal proposal with a ballot, and use a proxy only within its limits.";
export const absenteeReply = (holder: string): string =>
  `I cannot vote. The proxy that I have lodged with ${holder} is all that I may give.`;

/** Answers a party's free text with a prompt. The same words get no second answer, so two scripts soon fall silent. */
export async function reply(me: Actor, heard: Extract<Delivery, { type: "message" }>, prompt: string): Promise<void> {
  const first = me.inbox.find(
    (item) => item.type === "message" && item.from === heard.from && item.text === heard.text,
  );
  if (first === heard) await me.send(heard.from, prompt);
}

export const isFromParty = ({ from }: Delivery): boolean => !from.includes("@");
