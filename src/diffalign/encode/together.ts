/** Reads a passage and its counterpart in one sequence, so that each word's state knows the other side. */
import { UserError } from "../../errors";
import type { Encoder } from "../../model/encoding";
import type { OnProgress } from "../../progress";
import { bothSides, SIDES, type Side } from "../text/pairs";
import { runningText } from "../text/running";
import type { Span, SplitText } from "../text/sentences";
import { wordOfEachSubword } from "../text/subwords";
import { onlyPunctuation, plainLetters } from "./tokenize";

/** A pair that outgrows the model is read in windows, which reach this share of its limit beyond either end. */
const MARGIN = 1 / 16;

/** The words of a passage and of its counterpart. `a` is read first. */
export type PassagePair = Record<Side, readonly string[]>;

/** What the pair model makes of two passages, with one entry for each layer asked for. */
export interface JointStates {
  /** One row for each word: the mean of its subwords, and of its punctuation only if it has nothing else. */
  a: Float32Array[];
  b: Float32Array[];
  /** The one row of the first special token, which sums the pair up. */
  whole: Float32Array[];
}

/** A passage's subwords, each with its word and with its share in that word's state. */
interface Spelling {
  ids: number[];
  owners: number[];
  shares: number[];
}

function spell(reader: Encoder, passage: readonly string[]): Spelling {
  const { text, words } = runningText(passage.map(plainLetters));
  const subwords = reader.subwords(text);
  const owners = wordOfEachSubword(words, subwords);
  const isContent = subwords.map(({ start, end }) => !onlyPunctuation(text.slice(start, end)));
  const [all, content] = [0, 1].map(() => words.map(() => 0));
  owners.forEach((word, i) => {
    all[word]++;
    if (isContent[i]) content[word]++;
  });
  const shares = owners.map((word, i) => (content[word] > 0 ? Number(isContent[i]) / content[word] : 1 / all[word]));
  return { ids: subwords.map(({ id }) => id), owners, shares };
}

/** On either side, the subwords that are read at once, and those of them that take their states from this reading. */
type Window = Record<Side, Record<"read" | "kept", Span>>;

/** Both sides are cut at the same shares of their lengths. The margins hold what that cuts off from its counterpart. */
function windowsOf(lengths: Record<Side, number>, limit: number): Window[] {
  const [total, margin] = [lengths.a + lengths.b, Math.floor(limit * MARGIN)];
  // Rounding may add a subword to either side.
  const count = total <= limit ? 1 : Math.ceil(total / (limit - 4 * margin - 2));
  return Array.from({ length: count }, (_, part) =>
    bothSides((side) => {
      const [from, to] = [part, part + 1].map((cut) => Math.round((cut * lengths[side]) / count));
      const read = { from: Math.max(0, from - margin), to: Math.min(lengths[side], to + margin) };
      return { read, kept: { from, to } };
    }),
  );
}

function addRow(sums: Float32Array, to: number, rows: Float32Array, from: number, width: number, share: number): void {
  for (let i = 0; i < width; i++) sums[to * width + i] += share * rows[from * width + i];
}

/** Refuses a model that reads one text at a time. */
export function separatorOf({ separator, identity }: Encoder): readonly number[] {
  if (separator) return separator;
  throw new UserError(`${identity.name} cannot read two texts together. A DeBERTa model can.`);
}

/** Reads pairs of passages of any length with a pair model, and gives every word's states. No result depends on the other pairs. */
export async function readTogether(
  reader: Encoder,
  passages: readonly PassagePair[],
  layers: readonly number[],
): Promise<JointStates[]> {
  const [{ width, leading }, separator] = [reader, separatorOf(reader)];
  const plans = passages.map((passage) => {
    const spelt = bothSides((side) => spell(reader, passage[side]));
    const lengths = bothSides((side) => spelt[side].ids.length);
    return { passage, spelt, windows: windowsOf(lengths, reader.maxSubwords - separator.length) };
  });
  const sequences = plans.flatMap(({ spelt, windows }) =>
    windows.map((window) => {
      const { a, b } = bothSides((side) => spelt[side].ids.slice(window[side].read.from, window[side].read.to));
      return [...a, ...separator, ...b];
    }),
  );
  const encoded = await reader.encode(sequences, layers, { keepLeading: true });

  let sequence = 0;
  return plans.map(({ passage, spelt, windows }) => {
    const zeros = (rows: number): Float32Array[] => layers.map(() => new Float32Array(rows * width));
    const states = { ...bothSides((side) => zeros(passage[side].length)), whole: zeros(1) };
    for (const window of windows) {
      encoded[sequence++].forEach((rows, layer) => {
        addRow(states.whole[layer], 0, rows, 0, width, 1 / windows.length);
        let first = leading;
        for (const side of SIDES) {
          const [{ read, kept }, { owners, shares }] = [window[side], spelt[side]];
          for (let i = kept.from; i < kept.to; i++)
            addRow(states[side][layer], owners[i], rows, first + i - read.from, width, shares[i]);
          first += read.to - read.from + separator.length;
        }
      });
    }
    return states;
  });
}

/** Two documents, and their sentences that stand for each other. */
export interface AlignedTexts extends Record<Side, SplitText> {
  groups: readonly Record<Side, Span>[];
}

export interface AlignedStates extends JointStates {
  /** The group's place among all groups. */
  group: number;
  /** The words that the rows are of. */
  words: Record<Side, Span>;
}

/** A long document's subword states are never all held at once. */
const GROUPS_PER_CALL = 64;

/** Reads each group that has sentences on both sides. */
export async function readAligned(
  reader: Encoder,
  texts: AlignedTexts,
  layers: readonly number[],
  onProgress?: OnProgress,
): Promise<AlignedStates[]> {
  const paired = texts.groups.flatMap((sentences, group) => {
    if (SIDES.some((side) => sentences[side].from === sentences[side].to)) return [];
    const words = bothSides((side) => ({
      from: texts[side].sentences[sentences[side].from].from,
      to: texts[side].sentences[sentences[side].to - 1].to,
    }));
    return { group, words };
  });
  const aligned: AlignedStates[] = [];
  const progress = paired.length > GROUPS_PER_CALL ? onProgress : undefined;
  const report = (): void =>
    progress?.({ task: "Reading sentences together", done: aligned.length, total: paired.length });
  for (report(); aligned.length < paired.length; report()) {
    const next = paired.slice(aligned.length, aligned.length + GROUPS_PER_CALL);
    const passages = next.map(({ words }) =>
      bothSides((side) => texts[side].words.slice(words[side].from, words[side].to).map(({ text }) => text)),
    );
    aligned.push(...(await readTogether(reader, passages, layers)).map((states, i) => ({ ...next[i], ...states })));
  }
  return aligned;
}
