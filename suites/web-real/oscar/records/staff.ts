import { note, person } from "./make.ts";
import type { Note, Person } from "./types.ts";

const employee = (name: string): Person =>
  person(name, { email: `${name.toLowerCase().replace(" ", ".")}@fellgate.test`, isStaff: true });

/** Customer care. */
export const ruth = employee("Ruth Adeyemi");
export const tom = employee("Tom Garrick");
/** The warehouse. */
export const euan = employee("Euan Tait");
/** Buying. */
export const priya = employee("Priya Nair");
/** Finance. */
export const owen = employee("Owen Pryce");
/** Marketing. */
export const jas = employee("Jas Malhi");

const helpdesk = employee("Helpdesk");

export const staff = [ruth, tom, euan, priya, owen, jas, helpdesk];

export const mailText = (from: string, text: string): string => `Email from ${from}: ${text}`;

/** The helpdesk copies each mail that names an order into that order's notes. */
export const mail = (at: string, from: Person, text: string): Note => note(at, helpdesk, mailText(from.email, text));
