import { isRandom, keysIn } from "../../core/keys.ts";

const SECRET_NAME = /KEY|TOKEN|SECRET|PASSWORD/i;
const ON_COMMAND_LINE =
  /(?:(?:key|token|secret|password|bearer)(?:[\\"']*[=:]\s*|\s+)[\\"']*|:\/\/[^\s/:]*:(?=[^\s/]*@))([^\s"'$@\\]+)/gi;
/** Anything else is a path, or a placeholder that may well be an ordinary word of the world. */
const KEY_LIKE = /^(?![./~])(?:(?=.*\d).{12,}|\S{20,})$/s;

export type Redact = (text: string) => string;

/** Redacts from an outside agent's output the keys in its environment or on its command line. */
export function keyRedactor(command = "", env = process.env): Redact {
  const keys = [
    ...Object.entries(env).flatMap(([name, value = ""]) => (SECRET_NAME.test(name) ? [value.trim()] : [])),
    ...Array.from(command.matchAll(ON_COMMAND_LINE), ([, value = ""]) => value),
    ...keysIn(command),
    ...command.split(/[\s"'=,\\]/).filter((word) => !/[/.]/.test(word) && isRandom(word)),
  ]
    .filter((key) => KEY_LIKE.test(key))
    .flatMap((key) => [key, JSON.stringify(key).slice(1, -1)])
    // One key may be the start of another.
    .sort((one, other) => other.length - one.length);
  return (text) => keys.reduce((clean, key) => clean.replaceAll(key, "[key]"), text);
}
