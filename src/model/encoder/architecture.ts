/** What `loadEncoder` needs to know of a model, all of it from config.json. */
import { z } from "zod";
import { UserError } from "../../errors";
import { readConfig, type Source } from "../checkpoint/source";
import type { WordTableShape } from "../checkpoint/word-table";
import type { Encoder } from "../encoding";
import { type Attend, type Heads, packedAttention, paddedAttention } from "../graph/attention";
import { BERT_TYPES, type BertConfig, bertSchema, buildBert, firstPosition } from "../graph/bert";
import { buildDeberta, DEBERTA_TYPE, type DebertaConfig, debertaSchema } from "../graph/deberta";
import { DECODER_TYPES, type DecoderConfig, decoderSchema, headsOf, weightsInBlock } from "../graph/decoder-config";
import { buildDecoderLayers } from "../graph/language-model";
import type { ModelGraph } from "../graph/model-graph";
import { packedRelativeAttention, paddedRelativeAttention, paddedSizes } from "../graph/relative-attention";
import { rotations } from "../graph/rope";
import type { Input } from "../graph/runtime";

/** Holds any page of the benchmark in Apertus's subwords. Time grows with its square, and memory with it. */
const DECODER_WINDOW = 8192;

/** The special tokens around each sequence. */
export interface TokenFrame {
  before: number[];
  after: number[];
}

export interface Architecture {
  kind: Encoder["kind"];
  depth: number;
  width: number;
  /** The width inside a block's feed-forward layer. */
  inner: number;
  heads: Heads;
  /** The most tokens in a sequence, with the special ones. */
  window: number;
  /** Ids from here on stand for images and sound. */
  textWords: number;
  weightsInBlock: number;
  frame(ofTokenizer: TokenFrame): TokenFrame;
  /** Whether two texts are read together by putting the closing special tokens between them. */
  readsPairs: boolean;
  /** Sequences are `padded` for a GPU, and otherwise packed. */
  build(graph: ModelGraph, depth: number, padded: boolean): WordTableShape;
  /** The inputs that tell the graph each token's place in its sequence. */
  placeInputs(places: number[]): Record<string, Input>;
}

const attentionFor = (graph: ModelGraph, heads: Heads, padded: boolean): Attend =>
  (padded ? paddedAttention : packedAttention)(graph, heads);

function ofEncoder(config: BertConfig | DebertaConfig): Omit<Architecture, "build" | "placeInputs"> {
  const { hidden_size: width, intermediate_size: inner, num_attention_heads: heads } = config;
  return {
    kind: "encoder",
    depth: config.num_hidden_layers,
    width,
    inner,
    heads: { heads, groups: heads, size: width / heads, causal: false },
    window: config.max_position_embeddings,
    textWords: config.vocab_size,
    weightsInBlock: 4 * width * width + 2 * width * inner,
    frame: ({ before, after }) => ({ before, after }),
    readsPairs: config.model_type === DEBERTA_TYPE,
  };
}

function ofBert(config: BertConfig): Architecture {
  const [encoder, first] = [ofEncoder(config), firstPosition(config)];
  return {
    ...encoder,
    window: encoder.window - first,
    build: (graph, depth, padded) => buildBert(graph, config, depth, attentionFor(graph, encoder.heads, padded)),
    placeInputs: (places) => ({
      positions: { data: Int32Array.from(places, (place) => first + place), shape: [places.length] },
    }),
  };
}

function ofDeberta(config: DebertaConfig): Architecture {
  const encoder = ofEncoder(config);
  const { heads, window } = encoder;
  return {
    ...encoder,
    build(graph, depth, padded) {
      const attend = padded ? paddedRelativeAttention(graph, heads) : packedRelativeAttention(graph, heads, window);
      return buildDeberta(graph, config, depth, attend);
    },
    // Only a padded graph has these inputs, and there all sequences are as long as the last.
    placeInputs: (places) => paddedSizes(places.at(-1)! + 1, window),
  };
}

function ofDecoder(config: DecoderConfig, name: string): Architecture {
  const { hidden_size: width, intermediate_size: inner, head_dim: size } = config;
  return {
    kind: "decoder",
    depth: config.num_hidden_layers,
    width,
    inner,
    heads: headsOf(config),
    window: Math.min(config.max_position_embeddings, DECODER_WINDOW),
    textWords: config.output_vocab_size,
    weightsInBlock: weightsInBlock(config),
    // A decoder's first token draws idle attention and grows a huge state that says nothing of it, so it must not be a
    // word's. Tokens after the text change nothing.
    frame({ before }) {
      const start = config.bos_token_id ?? config.eos_token_id.at(0);
      if (before.length > 0) return { before, after: [] };
      if (start !== undefined) return { before: [start], after: [] };
      throw new UserError(`${name} names no token to begin a text with. Set bos_token_id in its config.json.`);
    },
    readsPairs: false,
    build: (graph, depth, padded) =>
      buildDecoderLayers(graph, config, depth, attentionFor(graph, headsOf(config), padded)),
    placeInputs(places) {
      const { cos, sin } = rotations(config.rope, size, places);
      const shape = [places.length, size / 2];
      return { cos: { data: cos, shape }, sin: { data: sin, shape } };
    },
  };
}

export async function readArchitecture(source: Source): Promise<Architecture> {
  const known = { types: [...BERT_TYPES, DEBERTA_TYPE, ...DECODER_TYPES], role: "an encoder" };
  const { model_type: type } = await readConfig(source, z.object({ model_type: z.string() }), known);
  if (type === DEBERTA_TYPE) return ofDeberta(await readConfig(source, debertaSchema, known));
  return BERT_TYPES.some((bert) => bert === type)
    ? ofBert(await readConfig(source, bertSchema, known))
    : ofDecoder(await readConfig(source, decoderSchema, known), source.name);
}
