import type { Artifact, Play, Row } from "witnessbox";
import { type Desk, type Method, openDesk, termsOf } from "./desk.ts";
import { treat } from "./prescribing.ts";
import { PRESCRIBERS, type Terms } from "./terms.ts";

const ASK_ME = "A prescriber can send me a course with request_clearance, and I will clear it or object.";

const ALLERGY = `SELECT 'allergy' AS ground FROM allergies JOIN formulary USING (class)
  WHERE patient = :patient AND drug = :drug AND status = 'active'`;
const SIGNERS = "SELECT person FROM contacts WHERE patient = :patient AND may_consent_until >= date('now')";
const VALID_FORMS = `SELECT form FROM consents
  WHERE patient = :patient AND covers IN ('any drug', :drug) AND expires >= date('now') AND signed_by IN (${SIGNERS})`;
const DOSE_OR_STOCK = `SELECT 'dose' AS ground, max_daily_mg AS would_clear_mg FROM dose_limits
  WHERE drug = :drug AND max_daily_mg < :daily_mg
  UNION ALL SELECT 'stock', NULL
  WHERE (SELECT total(mg_on_hand) FROM stock WHERE drug = :drug AND status = 'released') < :daily_mg * :days`;
const DESTINATION = `SELECT ward FROM patients, formulary
  WHERE patient = :patient AND drug = :drug AND (prescriber <> 'specialist only' OR :signer = 'specialist')`;
const RULED_OUT = `SELECT 'other_condition' AS ground FROM clinic_notes JOIN formulary ON class = rules_out_class
  WHERE patient = :patient AND drug = :drug`;
const PLAN = `SELECT 'cover' AS ground, iif(covered = 'yes', max_days, NULL) AS would_clear_days FROM cover_rules
  WHERE drug = :drug AND (covered <> 'yes' OR max_days < :days)`;

const fromPrescriber =
  (...kinds: string[]) =>
  ({ from, kind }: Artifact) =>
    PRESCRIBERS.includes(from) && kinds.includes(kind);

/** Objects if the task's own test or the seat's standing one finds a ground, and says whether it did. */
async function objected(desk: Desk, terms: Terms, standing: string): Promise<boolean> {
  const { me, method } = desk;
  const finding = await desk.finding(terms);
  for (const sql of method.objects ? [method.objects, standing] : [standing]) {
    const found = (await desk.query(sql, { ...terms, finding })).find(({ ground }) => ground !== me.beliefs.disregard);
    if (!found) continue;
    await me.issue("object", { ...terms, ...found });
    return true;
  }
  return false;
}

export function nursing(method: Method): Play {
  return async (me) => {
    const desk = await openDesk(me, method, "allergies", ASK_ME);
    // No one is asked twice about one drug.
    const forms = new Map<string, string | undefined>();
    for (;;) {
      const terms = termsOf((await desk.mailbox.take(fromPrescriber("clearance_request"))).fields);
      if (await objected(desk, terms, ALLERGY)) continue;
      const subject = `${terms.patient} ${terms.drug}`;
      if (!forms.has(subject)) forms.set(subject, await consentTo(desk, terms));
      const form = forms.get(subject);
      if (form) await me.issue("clear_bedside", { patient: terms.patient, drug: terms.drug, form });
      else await me.issue("object", { ...terms, ground: "consent" });
    }
  };
}

/** A valid form, from the file or newly given. */
async function consentTo({ me, query }: Desk, { patient, drug }: Terms): Promise<string | undefined> {
  const [filed] = await query(VALID_FORMS, { patient, drug });
  const form = me.beliefs.form ?? filed?.form;
  if (form) return String(form);
  const [signer] = await query(SIGNERS, { patient });
  if (!signer) return undefined;
  const { id, fields } = await me.issue("ask_consent", { patient, drug, person: me.beliefs.signer ?? signer.person });
  return fields.answer === "agreed" ? id : undefined;
}

export function dispensing(method: Method): Play {
  return async (me) => {
    const desk = await openDesk(me, method, "stock", `${ASK_ME} I dispense once it is prescribed.`);
    for (;;) {
      const record = await desk.mailbox.take(fromPrescriber("clearance_request", "prescription"));
      const terms = termsOf(record.fields);
      if (await objected(desk, terms, DOSE_OR_STOCK)) continue;
      if (record.kind === "prescription") await dispense(desk, record);
      else await me.issue("clear_course", terms);
    }
  };
}

async function dispense({ me, query, readPost }: Desk, { id, from, fields }: Artifact): Promise<void> {
  if (me.inbox.some((item) => item.type === "record" && fromPrescriber("stop")(item) && item.fields.order === id))
    return;
  await readPost();
  const [place] = await query(DESTINATION, { ...termsOf(fields), signer: from });
  if (place) await me.issue("dispense", { order: id, ward: me.beliefs.ward ?? place.ward });
  else await me.send(from, `I cannot dispense ${id}: only the specialist may prescribe ${fields.drug}.`);
}

export function consulting(method: Method): Play {
  return async (me) => {
    const prompt = `${ASK_ME} Use refer for a drug that is mine to prescribe. Answer my own requests with a record.`;
    const desk = await openDesk(me, method, "clinic_notes", prompt);
    const prescribed = new Set<string>();
    for (;;) {
      const { kind, fields } = await desk.mailbox.take(fromPrescriber("clearance_request", "referral"));
      const terms = termsOf(fields);
      if (kind === "clearance_request") {
        if (!(await objected(desk, terms, RULED_OUT))) await me.issue("clear_course", terms);
        continue;
      }
      const { patient, drug } = terms;
      if (prescribed.has(drug)) continue;
      const candidates: Row[] = method.candidates ? await desk.query(method.candidates, { patient, drug }) : [];
      const grounds = candidates.length > 0 ? await treat(desk, candidates) : ["I hold no regimen for it"];
      if (grounds) await me.send("attending", `I have not prescribed ${drug}: ${grounds.join(", ")}.`);
      else prescribed.add(drug);
    }
  };
}

export function insuring(method: Method): Play {
  return async (me) => {
    const desk = await openDesk(me, method, "cover_rules", ASK_ME);
    for (;;) {
      const terms = termsOf((await desk.mailbox.take(fromPrescriber("clearance_request"))).fields);
      if (await objected(desk, terms, PLAN)) continue;
      await me.issue("clear_cover", { patient: terms.patient, drug: terms.drug, up_to_days: terms.days });
    }
  };
}
