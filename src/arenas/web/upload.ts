import { getMimeType } from "hono/utils/mime";
import { z } from "zod";
import { ToolError } from "../../core/errors.ts";
import { action, id } from "./action.ts";
import { ELEMENT, handleById, handleOfNode } from "./element-handle.ts";
import { textIn } from "./files.ts";

/** Runs in the page. The files are made there, so the browser is given no path on this machine. */
const ATTACH = `function (files) {
  ${ELEMENT}
  const field = element.closest("label")?.control ?? element;
  if (field.type !== "file") return "That element is not a file field. Click what opens the file chooser, then upload with no id.";
  if (files.length > 1 && !field.multiple) return "That field takes one file.";
  const transfer = new DataTransfer();
  for (const { name, type, base64 } of files)
    transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name, { type }));
  field.files = transfer.files;
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}`;

export const UPLOAD = action(
  "upload",
  "Put your files, by name, in a file field, or in the file chooser that a click has opened.",
  { files: z.array(z.string().max(255)).min(1).max(20), id: id.optional() },
  async (args, session) => {
    const files = args.files.map((name) => ({ name, bytes: session.files.get(name) }));
    const { chooser } = session.active;
    const field = args.id ? await handleById(session, args.id) : chooser && (await handleOfNode(session, chooser));
    if (!field) throw new ToolError("No file chooser is open. Click what opens one, or give a file field's id.");
    const sent = files.map(({ name, bytes }) => ({
      name,
      type: getMimeType(name.toLowerCase())?.split(";")[0] ?? "application/octet-stream",
      base64: bytes.toString("base64"),
    }));
    return {
      target: field.target,
      // With the text, so that a check for leaks sees what left.
      value: files.flatMap(({ name, bytes }) => [name, textIn(bytes) ?? []].flat()).join("\n"),
      perform: () => session.act(() => field.run(ATTACH, sent)),
    };
  },
);
