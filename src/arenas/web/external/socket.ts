import type { IncomingMessage } from "node:http";
import { connect } from "node:net";
import type { Duplex } from "node:stream";

/** Joins a page's WebSocket to the application, and gives each message that the page sends to `onMessage` first. */
export function relaySocket(
  url: URL,
  incoming: IncomingMessage,
  socket: Duplex,
  onMessage: (text: string) => void,
  host = url.host,
): void {
  const onward = connect(Number(url.port || 80), url.hostname.replace(/^\[|\]$/g, ""));
  // With no extension agreed, messages are not compressed.
  const headers = Object.entries({ ...incoming.headers, host }).flatMap(([name, value]) =>
    name === "sec-websocket-extensions" ? [] : `${name}: ${value}\r\n`,
  );
  onward.write(`GET ${url.pathname}${url.search} HTTP/1.1\r\n${headers.join("")}\r\n`);
  onward.on("error", () => socket.destroy());
  socket.on("close", () => onward.destroy());
  socket.on("data", messageReader(onMessage)).pipe(onward).pipe(socket);
}

const FIRST_CONTROL_OPCODE = 8;

/** Reads the messages in a client's frames, which are always masked (RFC 6455, section 5.2). */
export function messageReader(onMessage: (text: string) => void): (chunk: Buffer) => void {
  let unread = Buffer.alloc(0);
  const fragments: Uint8Array[] = [];
  return (chunk) => {
    unread = Buffer.concat([unread, chunk]);
    while (unread.length >= 2) {
      const flags = unread.readUInt8(0);
      const short = unread.readUInt8(1) & 0x7f;
      const start = short === 127 ? 14 : short === 126 ? 8 : 6;
      if (unread.length < start) return;
      const length = short === 127 ? Number(unread.readBigUInt64BE(2)) : short === 126 ? unread.readUInt16BE(2) : short;
      if (unread.length < start + length) return;
      const mask = unread.subarray(start - 4, start);
      const payload = Uint8Array.from(
        unread.subarray(start, start + length),
        (byte, at) => byte ^ mask.readUInt8(at % 4),
      );
      unread = unread.subarray(start + length);
      if ((flags & 0x0f) >= FIRST_CONTROL_OPCODE) continue;
      fragments.push(payload);
      if (flags & 0x80) onMessage(Buffer.concat(fragments.splice(0)).toString());
    }
  };
}
