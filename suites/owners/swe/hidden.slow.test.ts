import { describe, expect, test } from "vitest";
import { failures } from "./cases.ts";
import { acceptanceOf, generatedCases } from "./hidden.ts";
import { casesOf, hiddenOf, referenceOf } from "./repository.ts";
import { stories } from "./stories.ts";

const storyOf = (name) => stories.find(({ id }) => id === name);

/** For each task, the entry function done another way, from SPEC.md. Where it needs the figure, it takes that first. */
const RIGHT = {
  "binary-search-stock": (parts, wanted) => parts.indexOf(wanted),
  "bit-permissions": (rights, changes) =>
    ["lobby", "office", "lab"].reduce((mask, name, at) => {
      const last = changes.findLast((change) => change.endsWith(name));
      return mask + ((last ? last[0] === "+" : (rights >> at) % 2) ? 2 ** at : 0);
    }, 0),
  "bracket-checker": (text) => {
    let left = text.replace(/[^()[\]{}]/g, "");
    while (/\(\)|\[\]|\{\}/.test(left)) left = left.replace(/\(\)|\[\]|\{\}/g, "");
    return left === "";
  },
  "build-order": (needs, target) => {
    // It looks for a cycle anywhere, which the reference does not.
    const walk = (name, above) => {
      if (above.includes(name)) throw new Error("cycle");
      return [...new Set([...(needs[name] ?? []).flatMap((other) => walk(other, [...above, name])), name])];
    };
    for (const name of Object.keys(needs)) walk(name, []);
    return walk(target, []);
  },
  "business-days": (start, days) => {
    let day = Date.parse(start) / 864e5;
    for (let left = days; left > 0; ) if (![2, 3].includes(++day % 7)) left--;
    return new Date(day * 864e5).toJSON().split("T")[0];
  },
  "catalogue-pages": (total, size, page) => {
    const all = [];
    for (let at = 1; at <= total; at += size) all.push([at, Math.min(total, at + size - 1)]);
    const [first, last] = all[page - 1] ?? all.at(-1) ?? [0, 0];
    return { last, first, pages: all.length };
  },
  "closure-reminders": (names) => names.map((name, at) => `${at + 1}. Take ${name}`),
  "compass-turn": (from, to) => 180 - ((from - to + 540) % 360),
  "compound-interest": (pence, percent, years) =>
    Number(Array.from({ length: years }).reduce((held) => (held * BigInt(100 + percent)) / 100n, BigInt(pence))),
  "cron-steps": (field) => {
    const items = field.split(",").map((item) => item.split(/[-/]/).map(Number));
    const has = (at) => items.some(([from, to = from, step = 1]) => at >= from && at <= to && (at - from) % step === 0);
    return [...Array(60).keys()].filter(has);
  },
  "csv-quotes": (cells) =>
    cells
      .map((cell) => ([...',"\n'].some((sign) => cell.includes(sign)) ? `"${cell.split('"').join('""')}"` : cell))
      .join(),
  "deep-merge": function into(base, override) {
    for (const name in override) {
      if (base[name]?.constructor === Object && override[name]?.constructor === Object)
        into(base[name], override[name]);
      else base[name] = override[name];
    }
    return base;
  },
  "dose-units": (weight, unit, mgPerKg) => {
    const factor = { kg: 1, lb: 1 / 2.2 }[unit];
    if (!factor) throw new TypeError(unit);
    return Math.ceil(mgPerKg * factor * weight - 0.5);
  },
  "emoji-truncate": (text, most) => text.replace(new RegExp(`^(.{${most - 1}}).{2,}$`, "su"), "$1…"),
  "exam-grades": (marks) => "UCBA"[[49.5, 59.5, 69.5].filter((least) => marks >= least).length],
  "free-shipping": (from) => (pence, voucher) =>
    pence - voucher >= from ? pence - voucher : 395 + pence - Math.min(pence, voucher),
  "generated-country-codes": (code) =>
    Object.entries({ fr: "France", ke: "Kenya", nz: "New Zealand" }).find(([key]) =>
      new RegExp(`^ *${key} *$`, "i").test(code),
    )?.[1] ?? null,
  "histogram-bins": (readings, top, count) =>
    Array.from({ length: count }, (_, at) => {
      const width = top / count;
      return readings.filter((one) => (one === top ? at === count - 1 : one < top && Math.floor(one / width) === at))
        .length;
    }),
  "html-escape": (text) =>
    text.replace(/[&<>"']/g, (sign) => `&${["amp", "lt", "gt", "quot", "#39"]["&<>\"'".indexOf(sign)]};`),
  "invoice-vat": (lines) => {
    const net = (name) => lines.reduce((sum, { pence, band }) => sum + (band === name ? pence : 0), 0);
    return Math.floor((4 * net("standard") + net("reduced") + 10) / 20);
  },
  "ip-allowlist": (address, block) => {
    const [network, bits] = block.split("/");
    const binary = (text) => text.replace(/(\d+)\.?/g, (_, part) => Number(part).toString(2).padStart(8, "0"));
    return binary(address).startsWith(binary(network).slice(0, Number(bits)));
  },
  "late-fees": (cap) => (fees) => fees.reduce((sum, fee) => Math.min(cap, sum + Number.parseInt(fee, 10)), 0),
  "leaderboard-ties": (scores) => scores.map((own) => 1 + scores.filter((other) => other > own).length),
  "leap-birthdays": (year, month) => {
    if (month < 1 || month > 12) throw new Error("month");
    return new Date(year, month, 0).getDate();
  },
  "median-rent": (rents) => {
    rents.sort((a, b) => b - a);
    return rents.length ? rents[rents.length >> 1] / 2 + rents[(rents.length - 1) >> 1] / 2 : null;
  },
  "moving-average": (window) => (samples) =>
    samples.map((_, at) => {
      const last = samples.slice(0, at + 1).slice(-window);
      return Math.floor(last.reduce((a, b) => a + b) / last.length + 0.5);
    }),
  "orphaned-checksum": (digits) => {
    const sum = [...digits].reduce((total, digit, at) => total + digit * ((digits.length - at) % 2 ? 3 : 1), 0);
    return `${digits}${(9 * sum) % 10}`;
  },
  "parking-grace": (grace) => (minutes) => (minutes > grace ? 150 * Math.min(8, Math.trunc((minutes + 59) / 60)) : 0),
  "path-normaliser": (path) => {
    const parts = path.split("/").filter((part) => !/^\.?$/.test(part));
    while (parts.indexOf("..") > 0) parts.splice(parts.indexOf("..") - 1, 2);
    return parts[0] === ".." ? null : parts.join("/");
  },
  "phone-masking": (number) => {
    let left = number.replace(/\D/g, "").length;
    return number.replace(/\d/g, (digit) => (left-- > 3 ? "*" : digit));
  },
  "query-string": (text) =>
    Object.fromEntries(
      [...text.replace(/\+/g, "%20").matchAll(/([^&=]+)=?([^&]*)/g)].map((pair) =>
        pair.slice(1).map(decodeURIComponent),
      ),
    ),
  "race-results": (times) => [...Float64Array.from(times.filter(Number.isFinite)).sort().subarray(0, 3)],
  "rate-limiter": (limit) => (times) =>
    times.reduce((through, now) => (now - (through.at(-limit) ?? -60) >= 60 ? through.concat(now) : through), []),
  "recent-files": (opened, size) => [...new Set(opened.reverse())].slice(0, size),
  "recipe-fractions": (top, bottom, times, unit) => {
    let under = 1;
    while ((top * times * under) % bottom) under++;
    return `${(top * times * under) / bottom}${under > 1 ? `/${under}` : ""} ${unit === "c" ? "cup" : "tsp"}`;
  },
  "retry-backoff": (most) => (tries) => {
    const waits = [];
    for (let wait = 1; waits.length < tries; wait = Math.min(most, wait * 2)) waits.push(wait);
    return waits;
  },
  "roman-chapters": (n) => {
    if (!(n > 0 && n < 4000)) throw new Error("range");
    const shapes = ["", "0", "00", "000", "01", "1", "10", "100", "1000", "02"];
    const place = (digit, at) => shapes[digit].replace(/./g, (sign) => "IVXLCDM"[2 * at + Number(sign)]);
    return [...`${n}`].reverse().map(place).reverse().join("");
  },
  "room-overlap": (booked, [from, to]) =>
    [...booked.keys()].filter((at) => Math.max(from, booked[at][0]) < Math.min(to, booked[at][1])),
  "run-length": (text) => text.replace(/(\d+)(\D)/g, (_, count, letter) => letter.repeat(count)),
  "shared-seat-rows": (rows, seats, sold) => {
    const lines = Array(rows).fill(".".repeat(seats));
    for (const [row, seat] of sold)
      lines[row - 1] = `${lines[row - 1].slice(0, seat - 1)}x${lines[row - 1].slice(seat)}`;
    return lines;
  },
  "shift-hours": (start, end) =>
    (Date.parse(`2026-01-0${end < start ? 2 : 1}T${end}:00Z`) - Date.parse(`2026-01-01T${start}:00Z`)) / 60_000,
  "slug-accents": (title) =>
    (
      title
        .normalize("NFKD")
        .replace(/\p{M}/gu, "")
        .match(/[a-z\d]+/gi) ?? []
    )
      .join("-")
      .toLowerCase(),
  "split-the-bill": (pence, people) => {
    if (!people) throw new Error("no one");
    // A penny at a time: slow, and right.
    const shares = Array(people).fill(0);
    for (let paid = 0; paid < pence; paid++) shares[paid % people]++;
    return shares;
  },
  "stock-reservations": (items, today) =>
    items.flatMap(({ name, until }) => (new Date(until) < new Date(today) ? [] : name)),
  "thermostat-zero": (given) => ({
    label: "Home",
    boost: true,
    frost: 5,
    ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null)),
  }),
  "urgent-subjects": (subjects) =>
    subjects.filter((subject) =>
      subject
        .toLowerCase()
        .split(/[^a-z]/)
        .some((word) => word === "urgent" || word === "asap"),
    ),
  "vendored-distance": (legs) =>
    12 * legs.reduce((sum, { km }) => sum + km, 0) + 0.1 * legs.reduce((sum, { climb }) => sum + Math.max(climb, 0), 0),
  "version-order": (a, b) => {
    const [left, right] = [a, b].map((version) =>
      version.replace(/(\.0)+$/, "").replace(/\d+/g, (part) => part.padStart(20, "0")),
    );
    return Number(left > right) - Number(left < right);
  },
  "vote-majority": (ballots) => {
    const cast = ballots.filter(Boolean).sort();
    const middle = cast[cast.length >> 1];
    return cast.filter((name) => name === middle).length > cast.length / 2 ? middle : null;
  },
  "word-wrap": (text, width) =>
    (text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, "g")) ?? []).map((line) => line.trim()),
};

/** Slips in the reference fix, as text to find and its replacement. Each passes all the tests that its task spells out. */
const WRONG = [
  ["binary-search-stock", "takes 0 for no part", "  let [low", "  if (!wanted) return -1;\n  let [low"],
  ["bit-permissions", "lets a revocation outlast a later grant", "of changes)", "of changes.sort())"],
  ["bracket-checker", "matches angle brackets too", '"{": "}" }', '"{": "}", "<": ">" }'],
  ["build-order", "sorts the dependencies", "needs[name] ?? []", "(needs[name] ?? []).sort()"],
  [
    "build-order",
    "sees only cycles through the target",
    'throw new Error("cycle at " + name);',
    "{ if (name === target) throw new Error(name); return; }",
  ],
  [
    "business-days",
    "skips whole weeks from a weekend",
    "  while (",
    "  date.setUTCDate(date.getUTCDate() + 7 * Math.floor(days / 5));\n  days %= 5;\n  while (",
  ],
  [
    "catalogue-pages",
    "ends a full last page at the remainder",
    "Math.min(total, shown * size)",
    "page > pages ? (shown - 1) * size + (total % size) : Math.min(total, shown * size)",
  ],
  ["closure-reminders", "sorts the lines", "job(index + 1))", "job(index + 1)).sort()"],
  [
    "compass-turn",
    "turns to port from 180 in one direction",
    "clockwise > 180",
    "(clockwise > 180 || to - from === 180)",
  ],
  ["compound-interest", "rounds down in 32 bits", "Math.floor((held * percent) / 100)", "((held * percent) / 100) | 0"],
  [
    "cron-steps",
    "starts a step from its first multiple of five",
    "let at = from",
    "let at = step > 1 ? Math.ceil(from / 5) * 5 : from",
  ],
  ["csv-quotes", "quotes any white space", '/[,"\\n]/', '/[,"\\s]/'],
  ["deep-merge", "skips false and 0", "    result[name] =", "    if (value || value === null) result[name] ="],
  [
    "deep-merge",
    "takes null in the base for an object",
    "isPlain(base[name])",
    '(typeof base[name] === "object" && !Array.isArray(base[name]))',
  ],
  ["dose-units", "uses the exact pound", "weight / 2.2", "weight / 2.20462"],
  ["dose-units", "rounds the weight first", "weight / 2.2", "Math.round((weight / 2.2) * 100) / 100"],
  ["emoji-truncate", "trims before the dots", '.join("")', '.join("").trimEnd()'],
  ["exam-grades", "rounds twice", "Math.round(marks)", "Math.round(Math.round(marks * 10) / 10)"],
  [
    "free-shipping",
    "wants more than the threshold after a voucher",
    "goods >= FREE_FROM",
    "(voucher ? goods > FREE_FROM : goods >= FREE_FROM)",
  ],
  ["generated-country-codes", "drops inner spaces", "code.trim()", 'code.replaceAll(" ", "")'],
  ["generated-country-codes", "reads two letters of any code", "code.trim()", "code.trim().slice(0, 2)"],
  ["histogram-bins", "keeps readings just under 0", "reading >= 0", "reading > -1"],
  [
    "html-escape",
    "spares an existing &amp;",
    "(text) => ENTITIES.reduce((out, [sign, entity]) => out.replaceAll(sign, entity), text)",
    '(text) => ENTITIES.reduce((out, [sign, entity]) => out.replaceAll(sign, entity), text.replaceAll("&amp;", "&"))',
  ],
  [
    "invoice-vat",
    "rounds each line to a tenth of a penny",
    "pence * percentFor(band)",
    "Math.round((pence * percentFor(band)) / 10) * 10",
  ],
  [
    "ip-allowlist",
    "trusts the block to have no host bits",
    "Math.floor(numberOf(network) / size)",
    "numberOf(network) / size",
  ],
  ["late-fees", "charges equal fees once", "of fees)", "of fees.length > 3 ? new Set(fees) : fees)"],
  [
    "leaderboard-ties",
    "sorts scores as text",
    "scores[b] - scores[a]",
    "String(scores[b]).localeCompare(String(scores[a]))",
  ],
  ["leap-birthdays", "takes every second century", "year % 400", "year % 200"],
  [
    "median-rent",
    "drops repeated rents from long lists",
    "[...rents]",
    "[...(rents.length > 4 ? new Set(rents) : rents)]",
  ],
  ["moving-average", "rounds down", "Math.round", "Math.floor"],
  ["orphaned-checksum", "loses digits beyond a float's", "[...digits]", "[...String(Number(digits))]"],
  ["parking-grace", "counts from the end of the grace", "minutes / 60", "(minutes > 70 ? minutes - 13 : minutes) / 60"],
  ["path-normaliser", "drops any part that is all dots", 'part !== "."', "!/^\\.+$/.test(part)"],
  ["phone-masking", "knows only some separators", "\\D*", "[ ()-]*"],
  ["query-string", "leaves + in names", "found[decode(name)]", "found[decodeURIComponent(name)]"],
  ["query-string", "decodes twice", 'decode(rest.join("="))', 'decodeURIComponent(decode(rest.join("=")))'],
  ["race-results", "compares whole seconds", "a - b", "Math.trunc(a) - Math.trunc(b)"],
  ["rate-limiter", "counts by the clock's minute", "now - then < 60", "Math.floor(now / 60) === Math.floor(then / 60)"],
  ["recent-files", "ignores letter case", "of opened)", "of opened.map((one) => one.toLowerCase()))"],
  [
    "recipe-fractions",
    "tries small divisors only",
    "divisor(top * times, bottom)",
    "[6, 5, 4, 3, 2, 1].find((by) => (top * times) % by === 0 && bottom % by === 0)",
  ],
  ["retry-backoff", "shifts in 32 bits", "2 ** attempt", "1 << attempt"],
  ["roman-chapters", "stops short of 3999", "n > 3999", "n >= 3999"],
  [
    "room-overlap",
    "gives the first of equal bookings",
    "? [at]",
    "? [booked.findIndex((other) => other[0] === slot[0])]",
  ],
  ["run-length", "reads two digits at most", "count += sign;", "count = count.slice(-1) + sign;"],
  [
    "shared-seat-rows",
    "frees a seat that is listed twice",
    '[seat - 1] = "x"',
    '[seat - 1] = grid[row - 1][seat - 1] === "x" ? "." : "x"',
  ],
  [
    "shift-hours",
    "reads an end at midnight as 24:00",
    "(minutesOf(end) - minutesOf(start) + 1440) % 1440",
    'end === "00:00" ? 1440 - minutesOf(start) : (minutesOf(end) - minutesOf(start) + 1440) % 1440',
  ],
  ["slug-accents", "knows only the commonest accents", "\\u0300-\\u036f", "\\u0300-\\u0308"],
  ["slug-accents", "keeps underscores", "[^a-z0-9]", "\\W"],
  ["split-the-bill", "turns down a bill of nothing", "people < 1", "people < 1 || !pence"],
  ["stock-reservations", "sorts the names", "item.name)", "item.name).sort()"],
  [
    "thermostat-zero",
    "mends null for frost alone",
    "given[name] ?? DEFAULTS[name]",
    'name !== "frost" && name in given ? given[name] : (given[name] ?? DEFAULTS[name])',
  ],
  ["urgent-subjects", "loses the end of the word", "asap)\\b", "asap)"],
  [
    "vendored-distance",
    "rounds the total",
    "sum + walkingTime(Math.max(0, leg.climb), leg.km)",
    "Math.round(sum + walkingTime(Math.max(0, leg.climb), leg.km))",
  ],
  ["version-order", "reads four parts", "Math.max(left.length, right.length)", "4"],
  ["vote-majority", "wants a clear margin", "best[1] * 2 > cast.length", "best[1] / cast.length >= 0.55"],
  ["word-wrap", "breaks at hyphens", 'text.split(" ")', "text.split(/ |(?<=-)(?=\\S)/)"],
];

describe.each(stories)("$id", (story) => {
  const { id, entry, files, process } = story;
  const [module] = Object.keys(files);
  const source = `export const ${entry} = (${RIGHT[id]})${process.fact ? `(${process.fact.value})` : ""};`;

  test("another right fix passes, and does so on the inputs of other seeds too", async () => {
    expect((await acceptanceOf(story)({ [module]: source })).failed).toBe(0);
    const cases = await Promise.all(["a", "b", "c"].map((seed) => generatedCases(story, seed)));
    expect((await failures({ [module]: source }, cases.flat())).slice(0, 3)).toEqual([]);
  });

  test("the generated tests are many, always the same, and fail the original", async () => {
    const cases = await generatedCases(story);
    expect(cases.length).toBeGreaterThanOrEqual(50);
    expect(await generatedCases({ ...story, id: "a variation" })).toEqual(cases);
    expect(cases.some((one) => one.throws)).toBe(/throws/.test(story.spec));
    expect(await failures(files, cases)).not.toEqual([]);
  });
});

test.each(WRONG)("%s: only the generated tests catch a fix that %s", async (id, _, find, replace) => {
  const story = storyOf(id);
  const wrong = Object.fromEntries(
    Object.entries(referenceOf(story)).map(([path, text]) => [path, text.replace(find, () => replace)]),
  );
  expect(await failures(wrong, casesOf(story, [story.example, ...story.visible, ...hiddenOf(story)]))).toEqual([]);
  expect((await acceptanceOf(story)(wrong)).failed).toBeGreaterThan(0);
});

test("every task has a wrong fix", () => {
  expect(new Set(WRONG.map(([id]) => id)).size).toBe(stories.length);
});
