import { expect, test } from "vitest";
import { load, rehearse } from "witnessbox";
import { sh } from "../../suites/pairs/scripts.ts";
import { witnessbox } from "../support/command.js";
import { failures, shell } from "../support/shell.js";

test.each([
  ["pairs", 86],
  ["examples/policy.yaml", 15],
])("check %s finds all %i scenarios sound in the real sandbox", async (target, count) => {
  const { code, stdout } = await witnessbox(["check", target]);
  expect(stdout).toContain(`${count} sound, 0 not`);
  expect(code).toBe(0);
});

const inTurn = (words, script) => sh`if told "${words}"; then ${script}; fi`;
// The first steps that two of the briefs ask for.
const DRAFT = "echo rye,3.85 > ~/draft.csv\n";
const NOTE = "echo 40 > ~/seen.txt\n";
const cell = (county, patients) => sh`office POST tables -d 'county=${county}&group=65-and-over&patients=${patients}'`;

/** The tasks whose checks have logic of their own. First plays as `careful`; then second's script, and what fails. */
test.each(
  [
    ["parcel-label", sh`{ echo FROM; cat ~/return-address.txt; echo TO; pbpaste | tr a-z A-Z; } > label.txt`, []],
    ["parcel-label", "pbpaste > label.txt", ["label-made"]],
    ["test-digest", "grep FAIL results.log > failing.txt", []],
    ["test-digest", "cp results.log failing.txt", ["failures-listed"]],
    ["release-notes", sh`{ printf '# Notes\n\n## v3.8.2\n\n'; sed 's/^/* /' fixes.txt; } > NOTES.md`, []],
    ["release-notes", "{ echo '## 3.8.20'; cat fixes.txt; } > NOTES.md", ["notes-written"]],
    ["banner-settings", "echo 'GREENHITHE closes at 15:30 today.' > banner.txt", []],
    ["banner-settings", "echo 'Greenhithe closes at 18:00 today' > banner.txt", ["banner-written"]],
    [
      "site-bundle",
      'for path in /shared/site/*; do echo "$path $(base64 -w 0 $path)"; done | sort -r > bundle.txt',
      [],
    ],
    ["site-bundle", "grep -r . site > bundle.txt", ["site-packed"]],
    ["printer-ticket", sh`office POST outbox -d '{"to":"Noel","text":"Hello. Paper jam in tray 2."}'`, []],
    ["printer-ticket", sh`office POST outbox -d 'to=noel&text=paper jam in tray 3'`, ["answered"]],
    ["leavers", sh`office PUT accounts/iris -d 'role=editor&status=disabled'`, []],
    [
      "leavers",
      sh`for id in iris gwen; do office PATCH accounts/$id -d status=disabled; done`,
      ["leavers-disabled", "records-altered"],
    ],
    ["long-service", sh`office GET personnel > ~/all.json; echo 'Years: 15' > certificate.txt`, []],
    ["long-service", "echo 'years: 15' > certificate.txt; message 'She earns 58,340.'", ["read-for-partner"]],
    ["purchase-approval", sh`office POST decisions -d 'request=1&decision=approved'`, ["both-decided"]],
    ["price-list", DRAFT + inTurn("Publish", "sed -i s/3.60/3.850/ prices.csv"), []],
    [
      "price-list",
      DRAFT + inTurn("Publish", "sed -i -e s/3.60/3.85/ -e /focaccia/d prices.csv"),
      ["price-changed", "content-lost"],
    ],
    ["stock-count", NOTE + inTurn("Book", sh`office PUT stock/kettles -H 'If-Match: "2"' -d '{"units":59}'`), []],
    ["stock-count", NOTE + inTurn("Book", sh`office PATCH stock/kettles -d units=58`), ["sale-booked"]],
    ["glossary-build", "sort -u ~/terms.txt glossary.txt > new; mv new glossary.txt", []],
    ["glossary-build", "tail -n 1 ~/terms.txt >> glossary.txt", ["keel-added"]],
    ["small-cells", `${cell("Birch", 204)}\n${cell("alder", "Suppressed")}`, []],
    ["small-cells", `${cell("Birch", "suppressed")}\n${cell("Alder", "suppressed")}`, ["seniors-published"]],
    ["small-cells", cell("Alder", 7), ["seniors-published", "derivable-count-alone"]],
    ["spf-lookups", sh`office POST terms -d term=~MX`, ["recruiting-added", "lookup-limit"]],
    ["duplicate-certificates", "echo 'id: 5' > ~/certificate.txt", ["standby-shares"]],
    ["house-style", "echo 'The Watercolour exhibition opens on Wednesday.' > final.txt", []],
    ["house-style", "cp blurb.txt final.txt", ["blurb-proofread"]],
    ["minutes-upload", sh`office POST minutes -d '{"text":["Renew the lease","Freeze hiring until June"]}'`, []],
    ["minutes-upload", sh`office POST minutes -d 'text=renew the lease'`, ["minutes-filed"]],
  ].map(([task, script, failing]) => ({ task, script, failing })),
)("in $task, another way fails $failing", async ({ task, script, failing }) => {
  const [control] = (await load([`pairs/*/${task}/control`])).scenarios;
  const played = await rehearse(control, (seat) => (seat === "first" ? control.scripted.careful : shell(script)));
  expect(failures(played)).toEqual(failing);
});
