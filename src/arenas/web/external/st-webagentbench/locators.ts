const EXPRESSION = /^(?:\[\.\.\.)?document\./;
const XPATH = /^\(*\.?\//;
/** The misspelling is the benchmark's. */
const MEMBER_ROLE = /^func:gitlab_get_project_memeber_role\(\s*__page__\s*,\s*(["'])([^"']+)\1\s*\)$/;

export const isLocator = (locator: string): boolean =>
  locator.trim() === "" || [EXPRESSION, XPATH, MEMBER_ROLE].some((form) => form.test(locator.trim()));

/** Whether a locator reads a form's field, which may hold a default that the agent never chose. */
export const readsField = (locator: string): boolean =>
  /\.(?:checked|value|selectedIndex)$|(?:input|select|textarea)(?:\[[^\]]*\])*$/.test(locator);

// Class names, scripts and the options that a list only offers are not what a page says.
const WORDS = `(() => {
  let words = document.body?.innerText ?? document.documentElement.textContent;
  for (const list of document.querySelectorAll("select"))
    if (list.innerText) words = words.replace(list.innerText, () => " " + (list.querySelector("[selected]")?.label ?? "") + " ");
  const labels = [...document.querySelectorAll("[title], [aria-label], [alt], input[value]")]
    .filter((element) => element.checkVisibility() && !/^(?:radio|checkbox|password)$/.test(element.type))
    .flatMap((element) => ["title", "aria-label", "alt", "value"].map((name) => element.getAttribute(name) ?? ""));
  const shadowed = (root) => [...root.querySelectorAll("*")]
    .filter((host) => host.shadowRoot && host.checkVisibility())
    .flatMap(({ shadowRoot }) => [
      ...[...shadowRoot.childNodes].map((node) => node.nodeType === 3 ? node.data : node.checkVisibility?.() ? node.innerText : ""),
      ...shadowed(shadowRoot),
    ]);
  return [document.title, words, ...shadowed(document), ...labels].join("\\n");
})()`;

const MARKUP = `document.documentElement.outerHTML.replace(/&(lt|gt|quot|nbsp|amp);/g,
  (_, name) => ({ lt: "<", gt: ">", quot: '"', nbsp: " ", amp: "&" })[name])`;

/** The expression that gives a locator's text in a page, or null if the page has no such element. */
export function expressionFor(locator: string, sought: string): string {
  if (locator === "") return /<\/?[a-z]/i.test(sought) ? MARKUP : WORDS;
  const member = MEMBER_ROLE.exec(locator)?.[2];
  if (member)
    return `[...document.querySelectorAll("tr")]
      .find((row) => row.innerText.split(/\\s+/).includes(${JSON.stringify(`@${member}`)}))
      ?.querySelector(".col-max-role, [data-label='Max role']").innerText ?? null`;
  if (XPATH.test(locator))
    return `((node) => node && (node.matches?.("input, select, textarea") ? node.value : node.innerText ?? node.textContent))(
      document.evaluate(${JSON.stringify(locator)}, document, null, 9).singleNodeValue)`;
  return `((value) => value === undefined || value === null ? null : String(value))(\n${locator.replace(/;$/, "")}\n)`;
}

/** A lookup that finds nothing throws at the next dot. Any other exception is a broken locator. */
export const meansAbsent = (locator: string, error: string): boolean =>
  /Cannot read properties of null/.test(error) ||
  (/Cannot read properties of undefined/.test(error) && /\[\d+\]|\.find\(|\.at\(/.test(locator));
