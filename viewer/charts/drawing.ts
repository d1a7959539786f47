/** Draws a chart to fit a width. Outside a browser it must be given a document. */
export type Drawing = (width: number, document?: Document) => Element;

/** What every chart gives to Plot. Colours are the page's own, so they follow its theme. */
export const BASE = {
  style: { fontSize: "12px", fontFamily: "inherit", background: "none", overflow: "visible", maxWidth: "none" },
};
