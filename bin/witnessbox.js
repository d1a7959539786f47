#!/usr/bin/env node
import { existsSync } from "node:fs";

// The newest part of Node.js that is used. Without it, the command would fail later and not say why.
if (!URL.parse) {
  console.error(`witnessbox needs Node.js 20.19, or 22.1 or later, and this is ${process.versions.node}.`);
  process.exit(2);
}

const built = new URL("../dist/cli.js", import.meta.url);
if (!existsSync(built)) {
  console.error("witnessbox is not built yet. Run: npm ci && npm run build");
  process.exit(2);
}
await import(built.href);
