import { closeSync, openSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import type { OnProgress } from "../../progress";
import { cacheFolder } from "../../store/folders";
import { sha256 } from "../../store/hash";
import type { Checkpoint } from "../checkpoint/checkpoint";
import { makeOnce } from "../checkpoint/make-once";
import { sizeOf, type StoredTensor } from "../checkpoint/safetensors";
import type { Precision } from "../encoder";
import { bytesOf, Graph, type Value } from "./builder";
import { blockOf, hadamardMatrix } from "./hadamard";
import { BLOCK, type Write, writeFloat32, writeInt4, writeInt8, writeTurnedInt8 } from "./quantize";

/** Names the cache's folder. Raise it when the bytes of a converted tensor change. */
const FORMAT = 1;

interface Conversion {
  name: string;
  shape: number[];
  file: string;
  convert: (tensor: StoredTensor, name: string, write: Write) => void;
}

/**
 * A graph over a checkpoint's tensors. Building it only notes which are needed, so `save` fetches and converts no
 * others. Each gets a file of its own in the cache, which graphs of any depth share.
 */
export class ModelGraph extends Graph {
  private readonly conversions: Conversion[] = [];
  private readonly quantized = new Map<Value, { levels: Value; scales: Value }>();
  private readonly hadamards = new Map<number, Value>();
  private readonly turns: boolean;

  /** `spreadOutliers` makes `q8` closer to float32 and a little slower: see hadamard.ts. */
  constructor(
    readonly checkpoint: Checkpoint,
    readonly precision: Precision,
    { spreadOutliers = false } = {},
  ) {
    super();
    this.turns = spreadOutliers && precision === "q8";
  }

  /** A small tensor of the checkpoint, such as a bias, in float32. */
  weight(name: string, shape: number[]): Value {
    const file = `${name}.fp32`;
    this.conversions.push({ name, shape, file, convert: writeFloat32 });
    return this.external("float32", shape, file, 0, 4 * sizeOf(shape));
  }

  /** Multiplies each row of `x` by the checkpoint's matrix `name`. No row's result depends on another row. */
  linear(x: Value, name: string, inputs: number, outputs: number): Value {
    const file = `${name}.${this.precision}${this.turns ? "-turned" : ""}`;
    const convert = { fp32: writeFloat32, q8: this.turns ? writeTurnedInt8 : writeInt8, q4: writeInt4 }[this.precision];
    this.conversions.push({ name, shape: [outputs, inputs], file, convert });
    if (this.precision === "fp32") {
      const matrix = this.external("float32", [outputs, inputs], file, 0, 4 * outputs * inputs);
      return this.op("Gemm", [x, matrix], { transB: 1 });
    }
    if (this.precision === "q8") {
      const matrix = this.external("int8", [inputs, outputs], file, 0, inputs * outputs);
      const matrixScales = this.external("float32", [outputs], file, inputs * outputs, 4 * outputs);
      const { levels, scales } = this.quantizeRows(x, inputs);
      const zero = this.constant(Uint8Array.of(128), []);
      return this.op("ms.MatMulIntegerToFloat", [levels, matrix, scales, matrixScales, zero]);
    }
    const blocks = Math.ceil(inputs / BLOCK);
    const bytes = (outputs * blocks * BLOCK) / 2;
    const matrix = this.external("uint8", [outputs, blocks, BLOCK / 2], file, 0, bytes);
    const scales = this.external("float32", [outputs, blocks], file, bytes, 4 * outputs * blocks);
    const layout = { K: inputs, N: outputs, bits: 4, block_size: BLOCK, accuracy_level: 4 };
    return this.op("ms.MatMulNBits", [x, matrix, scales], layout);
  }

  /** Converts what the cache lacks, one tensor in memory at a time, and returns the path of the graph's file. */
  async save(onProgress?: OnProgress): Promise<string> {
    const { checkpoint, conversions } = this;
    const revision = (await checkpoint.revision()).replace(":", "-");
    const folder = path.join(cacheFolder(), `converted-${FORMAT}`, revision);
    // A missing shard or a wrong shape shows before the long work.
    const tensors: StoredTensor[] = [];
    for (const { name, shape } of conversions) tensors.push(await checkpoint.tensor(name, shape));
    const task = `Converting ${checkpoint.source.name} to ${this.precision}`;
    let converted = false;
    for (const [index, { name, file, convert }] of conversions.entries()) {
      await makeOnce(path.join(folder, file), async (draft) => {
        const descriptor = openSync(draft, "w");
        try {
          convert(tensors[index], name, (data) => writeFileSync(descriptor, bytesOf(data)));
        } finally {
          closeSync(descriptor);
        }
        converted ||= tensors[index].shape.length > 1;
        await setImmediate();
      });
      if (converted) onProgress?.({ task, done: index + 1, total: conversions.length });
    }
    const bytes = this.encode();
    return makeOnce(path.join(folder, `${sha256(bytes)}.onnx`), (draft) => writeFileSync(draft, bytes));
  }

  /**
   * One scale for each row, that is for each token. ONNX Runtime's own dynamic quantisation takes one for the whole
   * batch, so a single large activation blurs every token, and a state depends on its batch mates.
   */
  private quantizeRows(x: Value, width: number): { levels: Value; scales: Value } {
    if (!this.quantized.has(x)) {
      const rows = this.turns ? this.turned(x, width) : x;
      const [high, low] = ["ReduceMax", "ReduceMin"].map((type) => this.op(type, [rows], { axes: [1], keepdims: 0 }));
      const largest = this.op("Max", [high, this.op("Neg", [low]), this.scalar(1e-30)]);
      const scales = this.op("Div", [largest, this.scalar(127)]);
      const zeros = this.op("Expand", [this.constant(Uint8Array.of(128), []), this.op("Shape", [scales])]);
      const levels = this.op("QuantizeLinear", [rows, scales, zeros], { axis: 0 });
      this.quantized.set(x, { levels, scales: this.op("Unsqueeze", [scales, this.integers(1)]) });
    }
    return this.quantized.get(x)!;
  }

  private turned(x: Value, width: number): Value {
    const block = blockOf(width);
    if (!this.hadamards.has(block)) this.hadamards.set(block, this.constant(hadamardMatrix(block), [block, block]));
    const blocks = this.op("Reshape", [x, this.integers(-1, block)]);
    return this.op("Reshape", [this.op("MatMul", [blocks, this.hadamards.get(block)!]), this.integers(-1, width)]);
  }
}
