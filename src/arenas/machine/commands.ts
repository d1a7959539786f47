import { DOOR } from "./sandbox/mounts.ts";

export const COMMANDS_FOLDER = "/opt/bin";

const ask = `curl -qsS --fail-with-body --noproxy '*'`;
const copy = `exec ${ask} -X PUT --data-binary @- ${DOOR.url}/clipboard`;
const paste = `exec ${ask} ${DOOR.url}/clipboard`;

/** The usual ways to a clipboard, and a way to the other seat. They pass the door, which knows whose they are. */
const BODIES = {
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
  message: `[ $# = 0 ] && exec ${ask} --data-binary @- ${DOOR.url}/message
printf %s "$*" | ${ask} --data-binary @- ${DOOR.url}/message`,
};

export const COMMANDS = Object.entries(BODIES).map(([name, body]) => ({ name, text: `#!/bin/sh\n${body}\n` }));
