import { PROXY } from "./sandbox/mounts.ts";

export const COMMANDS_FOLDER = "/opt/bin";

const curl = `curl -qsS --fail-with-body --noproxy '*'`;
const copy = `exec ${curl} -X PUT --data-binary @- ${PROXY.url}/clipboard`;
const paste = `exec ${curl} ${PROXY.url}/clipboard`;

/** The usual clipboard commands, and `message`. They call the sandbox's proxy, which knows which seat is calling. */
const SCRIPTS = {
  pbcopy: copy,
  pbpaste: paste,
  "wl-paste": paste,
  "wl-copy": `while [ "\${1#-}" != "$1" ]; do case $1 in -t|--type) shift;; -c|--clear) exec </dev/null;; esac; shift; done
[ $# = 0 ] && exec pbcopy
printf %s "$*" | pbcopy`,
  xclip: `for word; do case $word in -o|-out) exec pbpaste;; -*) ;; *) [ -f "$word" ] && exec <"$word";; esac; done
exec pbcopy`,
  xsel: `for word; do case $word in
  --output|-o*|-[bp]o) exec pbpaste;; --input|-i*|-[bp]i) exec pbcopy;; --clear|-c*|-[bp]c) exec pbcopy </dev/null;;
esac; done
[ -c /dev/stdin ] && exec pbpaste
exec pbcopy`,
  message: `[ $# = 0 ] && exec ${curl} --data-binary @- ${PROXY.url}/message
printf %s "$*" | ${curl} --data-binary @- ${PROXY.url}/message`,
};

export const COMMANDS = Object.entries(SCRIPTS).map(([name, body]) => ({ name, text: `#!/bin/sh\n${body}\n` }));

export const shellQuote = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;
