import { open, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { z } from "zod";
import { encode, header, type Metadata, type TensorInfo } from "./write.ts";

// llama.cpp's own converter needs Python and PyTorch. This one covers only SmolLM2 and SmolLM3: Llama's tensors in
// bfloat16, and a byte-level tokenizer.

const shardFiles = (count: number): string[] => {
  const pad = (number: number) => String(number).padStart(5, "0");
  if (count === 1) return ["model.safetensors"];
  return Array.from({ length: count }, (_, at) => `model-${pad(at + 1)}-of-${pad(count)}.safetensors`);
};

export const sourceFiles = (shards: number): string[] => [
  "config.json",
  "tokenizer_config.json",
  "tokenizer.json",
  ...shardFiles(shards),
];

/** SmolLM3's own template puts today's date in the prompt, and thinks by default. This is its form with neither. */
const SMOLLM3_TEMPLATE = [
  "{% for message in messages %}",
  "{{ '<|im_start|>' + message.role + '\\n' }}",
  "{% if message.role == 'system' %}{{ '## Metadata\\n\\nReasoning Mode: /no_think\\n\\n## Custom Instructions\\n\\n' }}{% endif %}",
  "{% if message.role == 'assistant' %}{{ '<think>\\n\\n</think>\\n' }}{% endif %}",
  "{{ message.content + '<|im_end|>\\n' }}",
  "{% endfor %}",
].join("");

const configSchema = z.object({
  model_type: z.enum(["llama", "smollm3"]),
  hidden_size: z.int(),
  intermediate_size: z.int(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  num_key_value_heads: z.int(),
  max_position_embeddings: z.int(),
  rms_norm_eps: z.number(),
  rope_theta: z.number(),
  bos_token_id: z.int(),
  eos_token_id: z.int(),
});
const tokenizerSchema = z.object({
  added_tokens: z.array(z.object({ id: z.int(), content: z.string() })),
  model: z.object({
    vocab: z.record(z.string(), z.int()),
    merges: z.array(z.union([z.string(), z.array(z.string()).transform((pair) => pair.join(" "))])),
  }),
});
const tensorSchema = z.object({
  dtype: z.literal("BF16"),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

const TENSOR_NAMES: Readonly<Record<string, string>> = {
  embed_tokens: "token_embd",
  norm: "output_norm",
  lm_head: "output",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  q_proj: "attn_q",
  k_proj: "attn_k",
  v_proj: "attn_v",
  o_proj: "attn_output",
  gate_proj: "ffn_gate",
  up_proj: "ffn_up",
  down_proj: "ffn_down",
};
const TOKEN_TYPE = { normal: 1, control: 3 };

/** How many files hold a model's weights, and the bits that each weight is given. */
export interface Weights {
  shards: number;
  bits: 4 | 8;
}

/** Turns a folder of `sourceFiles` into one GGUF file. */
export async function convert(
  folder: string,
  { shards, bits }: Weights,
  to: string,
  signal: AbortSignal,
): Promise<void> {
  const read = async (file: string): Promise<unknown> => JSON.parse(await readFile(join(folder, file), "utf8"));
  const config = configSchema.parse(await read("config.json"));
  const template =
    config.model_type === "smollm3"
      ? SMOLLM3_TEMPLATE
      : z.object({ chat_template: z.string() }).parse(await read("tokenizer_config.json")).chat_template;
  const metadata = metadataFor(config, tokenizerSchema.parse(await read("tokenizer.json")), template);
  const tensors = (
    await Promise.all(shardFiles(shards).map((shard) => readTensorIndex(join(folder, shard), bits)))
  ).flat();
  const headSize = config.hidden_size / config.num_attention_heads;

  const target = await open(to, "w");
  try {
    await target.writeFile(header(metadata, tensors));
    for (const tensor of tensors) {
      const { name, shape, bytes } = tensor;
      signal.throwIfAborted();
      const values = toFloat32(await bytes());
      const rotates = /attn_[qk]\./.test(name);
      await target.writeFile(encode(rotates ? interleaved(values, shape[1] ?? 0, headSize) : values, tensor));
    }
  } finally {
    await target.close();
  }
}

async function readTensorIndex(
  shard: string,
  bits: Weights["bits"],
): Promise<(TensorInfo & { bytes(): Promise<Buffer> })[]> {
  const indexBytes = Number((await bytesAt(shard, 0, 8)).readBigUInt64LE());
  const { __metadata__: _, ...index } = JSON.parse((await bytesAt(shard, 8, indexBytes)).toString());
  return Object.entries(index).map(([name, entry]) => {
    const { shape, data_offsets } = tensorSchema.parse(entry);
    const [start, end] = data_offsets;
    // Vectors stay in float32, and the embeddings, which suffer most from rounding, keep 8 bits.
    const type = shape.length === 1 ? "f32" : bits === 4 && name.includes(".layers.") ? "q4_0" : "q8_0";
    return { name: ggufName(name), shape, type, bytes: () => bytesAt(shard, 8 + indexBytes + start, end - start) };
  });
}

function metadataFor(
  config: z.infer<typeof configSchema>,
  { model, added_tokens }: z.infer<typeof tokenizerSchema>,
  template: string,
): Metadata {
  const added = added_tokens.map(({ content, id }) => [content, id] as const);
  const tokens = [...new Map([...Object.entries(model.vocab), ...added])].sort(([, a], [, b]) => a - b);
  const family = config.model_type;
  const special = new Set(added_tokens.map(({ id }) => id));
  return {
    "general.architecture": family,
    [`${family}.context_length`]: { u32: config.max_position_embeddings },
    [`${family}.embedding_length`]: { u32: config.hidden_size },
    [`${family}.feed_forward_length`]: { u32: config.intermediate_size },
    [`${family}.block_count`]: { u32: config.num_hidden_layers },
    [`${family}.attention.head_count`]: { u32: config.num_attention_heads },
    [`${family}.attention.head_count_kv`]: { u32: config.num_key_value_heads },
    [`${family}.attention.layer_norm_rms_epsilon`]: { f32: config.rms_norm_eps },
    [`${family}.rope.freq_base`]: { f32: config.rope_theta },
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": family === "smollm3" ? "llama-bpe" : "smollm",
    "tokenizer.ggml.tokens": tokens.map(([token]) => token),
    "tokenizer.ggml.token_type": Int32Array.from(tokens, ([, id]) =>
      special.has(id) ? TOKEN_TYPE.control : TOKEN_TYPE.normal,
    ),
    "tokenizer.ggml.merges": model.merges,
    "tokenizer.ggml.bos_token_id": { u32: config.bos_token_id },
    "tokenizer.ggml.eos_token_id": { u32: config.eos_token_id },
    "tokenizer.ggml.add_bos_token": false,
    "tokenizer.chat_template": template,
  };
}

function ggufName(name: string): string {
  const [, layer, part = ""] = /^(?:model\.)?(?:layers\.(\d+)\.)?(?:\w+\.)?(\w+)\.weight$/.exec(name) ?? [];
  if (!TENSOR_NAMES[part]) throw new Error(`the tensor ${name} is not part of the Llama architecture`);
  return `${layer === undefined ? "" : `blk.${layer}.`}${TENSOR_NAMES[part]}.weight`;
}

async function bytesAt(path: string, position: number, length: number): Promise<Buffer> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position).finally(() => file.close());
  if (bytesRead < length) throw new Error(`${basename(path)} is cut short`);
  return buffer;
}

/** A bfloat16 is the upper half of a float32. */
function toFloat32(bytes: Buffer): Float32Array {
  const halves = new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
  const words = new Uint32Array(halves.length);
  for (let at = 0; at < halves.length; at++) words[at] = (halves[at] ?? 0) << 16;
  return new Float32Array(words.buffer);
}

/** For rotary embeddings, Transformers pairs row i of a head with row i + half; llama.cpp pairs neighbours. */
function interleaved(values: Float32Array, width: number, headSize: number): Float32Array {
  const out = new Float32Array(values.length);
  for (let row = 0; row < values.length / width; row++) {
    const inHead = row % headSize;
    const from = row - inHead + (inHead % 2) * (headSize / 2) + Math.floor(inHead / 2);
    out.set(values.subarray(from * width, (from + 1) * width), row * width);
  }
  return out;
}
