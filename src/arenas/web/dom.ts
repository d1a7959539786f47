import type { ElementRegistry } from "./elements.ts";
import type { Tab } from "./tab.ts";

interface DomNode {
  nodeType: number;
  backendNodeId: number;
  localName: string;
  nodeValue: string;
  attributes?: string[];
  children?: DomNode[];
  shadowRoots?: DomNode[];
  shadowRootType?: string;
  contentDocument?: DomNode;
}

const ELEMENT_NODE = 1;
const TEXT_NODE = 3;
const OMITTED_TAGS = new Set(["script", "style", "link", "noscript"]);
const VOID_TAGS = new Set(["input", "img", "br", "hr", "meta"]);

const escaped = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");

/** The page's markup, including hidden parts, frames and shadow roots. `ref` is each element's id. */
export async function readDom(tab: Tab, elements: ElementRegistry): Promise<string> {
  function write(node: DomNode): string {
    if (node.nodeType === TEXT_NODE)
      return escaped(node.nodeValue.replace(/\s+/g, " ")).replaceAll("&quot;", '"').replace(/^ $/, "");
    if (OMITTED_TAGS.has(node.localName) || node.shadowRootType === "user-agent") return "";
    const inside = () =>
      [...(node.shadowRoots ?? []), ...(node.contentDocument ? [node.contentDocument] : []), ...(node.children ?? [])]
        .map(write)
        .join("");
    if (node.nodeType !== ELEMENT_NODE) return inside();

    const { localName: tag, attributes = [] } = node;
    // A page's own `ref` is dropped, or it could give one element another's id.
    const pairs = attributes.flatMap((name, at) =>
      at % 2 === 0 && name !== "ref" ? [` ${name}="${escaped(attributes[at + 1] ?? "")}"`] : [],
    );
    const openTag = `<${tag} ref="${elements.track(tab, node.backendNodeId).id}"${pairs.join("")}>`;
    return VOID_TAGS.has(tag) ? openTag : `${openTag}${inside()}</${tag}>`;
  }

  const { root } = await tab.cdp.send("DOM.getDocument", { depth: -1, pierce: true });
  // Asking for the document subscribes to every change in it.
  await tab.cdp.send("DOM.disable");
  return write(root);
}
