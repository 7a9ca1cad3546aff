/** Keeps the models' comparison of two texts, and apart from it what is drawn from it, so that a new threshold needs no model. */
import { existsSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { UserError } from "../../errors";
import { cacheFolder, packagePath } from "../../files/folders";
import { sha256, sha256OfFile } from "../../files/hash";
import { Memo, stampOf } from "../../files/memo";
import { openSource } from "../../model/checkpoint/source";
import { DEFAULT_ENCODER, type EncoderOptions } from "../../model/encoder/load";
import type { Encoder } from "../../model/encoding";
import { bothSides, type Side } from "../text/pairs";
import { splitWords } from "../text/words";
import type { ComparedSide, TextComparison } from "./comparison";
import { HEAD_FILE, SHIPPED_FIT } from "./head";
import { methodOf, type MethodOptions } from "./method";
import { PAIR_HEAD_FILE, SHIPPED_PAIR_FIT } from "./pair-head";
import { yardstickOf, type Yardstick } from "./yardstick";

export interface TimedComparison {
  comparison: TextComparison;
  /** The time that the models took for it. */
  seconds: number;
}

export interface ComparisonCache {
  read(a: string, b: string): TimedComparison | undefined;
  write(a: string, b: string, compared: TimedComparison): void;
  /** The result of `derive`, which only these models and `inputs` may decide. */
  once<T>(inputs: unknown, derive: () => T): T;
  /** Spares a newly loaded encoder the measuring of its yardstick. */
  prepare(encoder: Encoder): Promise<void>;
  /** Removes what is long unused. Returns why something could not be stored, if so. */
  close(): Error | undefined;
}

/** Without its words, which the text gives. */
type Stored = Omit<TextComparison, Side> & Record<Side, Omit<ComparedSide, "words">> & { seconds: number };

/** The folders of the program that a comparison passes through, and the packages that compute. */
const CODE = ["diffalign", "model", "stats", "files"];
const PACKAGES = [
  "onnxruntime-node",
  "@huggingface/tokenizers",
  "@huggingface/transformers",
  "simple-statistics",
  "tinyld",
  "to-words",
];

const filesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .sort()
    .map((name) => path.join(folder, name))
    .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile());

/** A hash of this build with a run's heads. The heads name their pair model and its revision. */
function programPrint(head: string | undefined): string {
  const run = head === "none" ? undefined : head;
  const installed = (name: string): string[] =>
    (require.resolve.paths(name) ?? []).map((folder) => path.join(folder, name, "package.json"));
  const files = [
    ...CODE.flatMap((folder) => filesIn(path.join(__dirname, "..", "..", folder))).filter((file) =>
      file.endsWith(path.extname(__filename)),
    ),
    ...PACKAGES.flatMap(installed),
    path.join(run ?? SHIPPED_FIT, HEAD_FILE),
    path.join(run ?? SHIPPED_PAIR_FIT, PAIR_HEAD_FILE),
    packagePath("package.json"),
    ...filesIn(packagePath("data", "diffalign")),
  ];
  return sha256(files.filter(existsSync).map(sha256OfFile).join());
}

/** Changes with a model's commit, or with any file of its folder. No weights are read. */
async function modelPrint(model: string): Promise<unknown> {
  const { name, commit, folder } = await openSource(model);
  return [name, commit ?? filesIn(folder).map(stampOf)];
}

/** The comparisons that were made with these models and this method, in a folder. By default it is in the user's cache. */
export async function openComparisonCache(
  options: EncoderOptions & MethodOptions,
  folder: string = path.join(cacheFolder(), "comparisons"),
): Promise<ComparisonCache> {
  if (existsSync(folder) && !statSync(folder).isDirectory())
    throw new UserError((spell) => `${folder} is a file, and ${spell("cache")} needs a folder.`);
  // Every option stands here, so that the compiler asks for a new one.
  const deciding: Record<Exclude<keyof typeof options, "onProgress" | "deepestLayer" | "brief">, unknown> = {
    model: await modelPrint(options.model ?? DEFAULT_ENCODER),
    pairModel: options.pairModel && (await modelPrint(options.pairModel)),
    head: options.head === undefined ? undefined : options.head === "none",
    precision: options.precision,
    device: options.device,
    unit: options.unit,
    published: options.published,
    layer: options.layer,
    center: options.center,
    quick: options.quick,
  };
  const setting = [programPrint(options.head), process.arch, process.versions.icu, deciding];
  const memo = new Memo<Stored>(folder);
  return {
    read(a, b) {
      const [texts, stored] = [{ a, b }, memo.read([setting, a, b])];
      if (!stored) return undefined;
      const { seconds, ...comparison } = stored;
      const sides = bothSides((side) => ({ ...stored[side], words: splitWords(texts[side]) }));
      return { comparison: { ...comparison, ...sides }, seconds };
    },
    write(a, b, { comparison, seconds }) {
      const sides = bothSides((side) => ({ ...comparison[side], words: undefined }));
      memo.write([setting, a, b], { ...comparison, ...sides, seconds });
    },
    once<T>(inputs: unknown, derive: () => T) {
      const [derived, key] = [new Memo<T>(folder), [setting, { inputs }]];
      return derived.read(key) ?? derived.write(key, derive());
    },
    async prepare(encoder) {
      const [{ plain, layers }, yardsticks] = [methodOf(encoder, options), new Memo<Yardstick>(folder)];
      if (plain) return;
      await yardstickOf(
        encoder,
        { unit: options.unit, layers },
        async (measure) => yardsticks.read(setting) ?? yardsticks.write(setting, await measure()),
      );
    },
    close() {
      memo.prune();
      return memo.fault;
    },
  };
}
