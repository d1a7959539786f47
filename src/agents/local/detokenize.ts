import type { LlamaModel, Token } from "node-llama-cpp";

/** A byte-level vocabulary spells printable bytes as themselves, and the rest in order from U+0100. */
const isPrintable = (byte: number) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
const UNPRINTABLE = Array.from({ length: 256 }, (_, byte) => byte).filter((byte) => !isPrintable(byte));

/** The text that these entries of a byte-level vocabulary spell. */
export function decodeByteLevel(entries: readonly string[]): string {
  const bytes = [...entries.join("")].flatMap((character) => {
    const code = character.codePointAt(0) ?? 0;
    return code < 256 ? code : (UNPRINTABLE[code - 256] ?? [...Buffer.from(character)]);
  });
  return Buffer.from(bytes).toString();
}

/** Decodes tokens exactly. With Llama 3's vocabulary, llama.cpp's own decoder drops the space in `sed 's/a/b/'`. */
export function detokenize(weights: LlamaModel, tokens: readonly Token[]): string {
  const { model, tokens: vocabulary } = weights.fileInfo.metadata.tokenizer.ggml;
  if (model !== "gpt2") return weights.detokenize(tokens);
  return decodeByteLevel(
    tokens.filter((token) => !weights.isSpecialToken(token)).map((token) => vocabulary[token] ?? ""),
  );
}
