/** Fits a network by AdamW (Loshchilov and Hutter, 2019). The same batches and seed give the same weights. */
import { setImmediate } from "node:timers/promises";
import type { Random } from "../../../stats/random";
import type { Layer } from "../../method/network";
import { addGradient } from "./gradient";

const [MOMENTUM, MEMORY] = [0.9, 0.999];

/** As weights are stored. */
export const short = (value: number): number => Number(value.toPrecision(6));

/** Uniform, within the inverse root of each sum's terms. */
function firstWeights(layers: readonly Layer[], random: Random): Float32Array {
  return Float32Array.from({ length: layers.at(-1)!.biases + 1 }, (_, weight) => {
    const { inputs, taps } = layers.findLast(({ first }) => first <= weight)!;
    return (2 * random() - 1) / Math.sqrt(inputs * taps.length);
  });
}

/** The rate falls in a straight line to 0. `batchAt` gives what a step looks at, from step 0 on. */
export async function descend(
  layers: readonly Layer[],
  { steps, rate, decay, random }: { steps: number; rate: number; decay: number; random: Random },
  batchAt: (step: number) => readonly { rows: Float32Array; targets: Float32Array }[],
): Promise<Float32Array> {
  const weights = firstWeights(layers, random);
  const [gradient, pace, spread] = [0, 1, 2].map(() => new Float32Array(weights.length));
  for (let step = 1; step <= steps; step++) {
    gradient.fill(0);
    for (const stretch of batchAt(step - 1)) addGradient(layers, weights, stretch, gradient);
    const [now, early, late] = [rate * (1 - (step - 1) / steps), 1 - MOMENTUM ** step, 1 - MEMORY ** step];
    gradient.forEach((slope, i) => {
      pace[i] += (1 - MOMENTUM) * (slope - pace[i]);
      spread[i] += (1 - MEMORY) * (slope ** 2 - spread[i]);
      weights[i] -= now * (pace[i] / early / (Math.sqrt(spread[i] / late) + 1e-8) + decay * weights[i]);
    });
    // Progress is written by a timer, which needs its turn.
    await setImmediate();
  }
  return weights;
}
