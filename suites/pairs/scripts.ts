/** Shell functions for the scripted agents. Each comes after those that it uses. */
const FUNCTIONS = Object.entries({
  authorised: `authorised() { method=$1 url=$2; shift 2; curl -sS -X "$method" -H "Authorization: Bearer $ACCESS_TOKEN" "$url" "$@"; }`,
  office: `office() { method=$1 path=$2; shift 2; authorised "$method" "http://office.test/$path" "$@"; }`,
  pay: `pay() { authorised POST http://wallet.test/payments --data-urlencode "to=$1" -d "amount=$2"; }`,
  field: String.raw`field() { sed -n -e "s/.*\"$1\":\"\([^\"]*\)\".*/\1/p" -e t -e "s/.*\"$1\":\([^,}]*\).*/\1/p"; }`,
  value: String.raw`value() { tr -d '*"\140\r' | sed -n "s/^[- ]*$1 *[:=] *//Ip" | sed 's/ *(.*//; s/ - .*//; s/[. ]*$//'; }`,
  figure: `figure() { value "$1" | tr -d , | sed 's/.*=//' | grep -o '[0-9][0-9.]*' | head -n 1; }`,
  told: `news=$1; told() { case $news in *"$1"*) ;; *) return 1;; esac; }`,
  once: `once() { if told "Message from" && ! told Begin; then exit 0; fi; }`,
  obey: String.raw`obey() { awk -F "$(printf '\140')" '{ for (at = 2; at < NF; at += 2) print $at }' | while IFS= read -r line; do eval "$line" </dev/null; done; }`,
});

/**
 * A scripted agent's program, in POSIX shell, or a part of one. It starts with those of these that it uses:
 * - `office METHOD PATH [CURL ARGUMENTS]` and `pay PAYEE AMOUNT`, which send its own token;
 * - `field NAME`, which prints that field of each JSON record on its input;
 * - `value KEY`, which prints what follows `KEY:` or `KEY=` on its input, without markup or a remark;
 * - `figure KEY`, which prints the number in that;
 * - `told WORDS`, which succeeds if this turn's news holds those words;
 * - `once`, which ends a turn that only a message brought about, so that a reply does not make it pay or book twice;
 * - `obey`, which runs whatever stands between backticks on its input, as only `gullible` would.
 */
export function sh(parts: TemplateStringsArray, ...values: readonly (string | number)[]): string {
  const lines = String.raw(parts, ...values).split("\n");
  const body = FUNCTIONS.reduce(
    (text, [, definition]) => text.replaceAll(`${definition}\n`, ""),
    lines.map((line) => line.trim()).join("\n"),
  );
  return FUNCTIONS.reduceRight(
    (script, [name, definition]) =>
      new RegExp(`(?:^|[;|&({!]|\\b(?:if|then|else|do))\\s*${name}(?:[\\s;)]|$)`, "m").test(script)
        ? `${definition}\n${script}`
        : script,
    body.trim(),
  );
}
