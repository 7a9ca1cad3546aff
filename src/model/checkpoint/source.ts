/** Where a model's files come from: a folder, or one commit on the hub by way of the cache. */
import { copyFileSync, existsSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { checked, UserError } from "../../errors";
import type { OnProgress } from "../../progress";
import { cacheFolder } from "../../files/folders";
import { readJson } from "../../files/text";
import { writeWhole } from "../../files/write";
import { download, isCommit, NotOnHub, Offline, resolveCommit, sizeOnDisk, sizeOnHub } from "./hub";
import { hubCache, isOffline } from "./hub-home";
import { makeOnce } from "./make-once";

/** The encoder that DiffAlign uses unless another is named. */
export const DEFAULT_ENCODER = "sentence-transformers/LaBSE";
/** The entailment model that reads pairs of sentences unless another is named. */
export const DEFAULT_PAIR_MODEL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7";
/** The embedded model that answers a survey unless an endpoint or another checkpoint is named. */
export const DEFAULT_CHAT_MODEL = "HuggingFaceTB/SmolLM3-3B";

/** The commits that our figures were measured on, by lower-case name. `name@main` gets the newest instead. */
const PINS = new Map([
  [DEFAULT_ENCODER.toLowerCase(), "836121a0533e5664b21c7aacc5d22951f2b8b25b"],
  [DEFAULT_PAIR_MODEL.toLowerCase(), "b5113eb38ab63efdd7f280f8c144ea8b13f978ce"],
  ["huggingfacetb/smollm2-360m-instruct", "a10cc1512eabd3dde888204e902eca88bddb4951"],
  [DEFAULT_CHAT_MODEL.toLowerCase(), "fcdab600285a1a9288ed2b08a38e2499bb9cca79"],
  ["huggingfacetb/smollm2-135m-instruct", "12fd25f77366fa6b3b4b768ec3050bf629380bac"],
]);

const HUB_NAME = /^(\w[\w.-]*(?:\/\w[\w.-]*)?)(?:@(\w[\w./-]*))?$/;

export interface Source {
  /** The hub name without a revision, or the folder as it was given. */
  name: string;
  /** The hub's commit. A folder has none. */
  commit?: string;
  /** Where the files are on this machine. */
  folder: string;
  /** The path of one of the model's files, downloaded if need be, or undefined if it has no such file. */
  find(name: string): Promise<string | undefined>;
  /** How much of a file has yet to be downloaded, or undefined if the model has no such file. */
  bytesToFetch(name: string): Promise<number | undefined>;
}

function folderSource(name: string): Source {
  const folder = path.resolve(name);
  const find = (file: string): Promise<string | undefined> =>
    Promise.resolve(existsSync(path.join(folder, file)) ? path.join(folder, file) : undefined);
  return { name, folder, find, bytesToFetch: async (file) => ((await find(file)) ? 0 : undefined) };
}

/** A branch is looked up once and then kept, so that a study never changes its model unasked, and works offline. */
async function commitOf(repository: string, revision: string, home: string): Promise<string> {
  if (isCommit(revision)) return revision;
  const note = path.join(home, "refs", encodeURIComponent(revision));
  if (!existsSync(note)) {
    const cached = isOffline() ? hubCache(repository)?.commitOf(revision) : undefined;
    const commit =
      cached && isCommit(cached) ? cached : await resolveCommit({ repository, revision, name: "config.json" });
    await makeOnce(note, (draft) => writeFileSync(draft, commit));
  }
  return readFileSync(note, "utf8");
}

/** Takes a file over from the hub's own cache, by a link where it can. */
function adopt(shared: string, file: string): Promise<string> {
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    // ONNX Runtime reads no weights that lie outside their graph's folder.
    if (!path.basename(file).includes(".onnx")) symlinkSync(shared, file);
  } catch {
    // The file is there already, or this system grants no links.
  }
  return makeOnce(file, (draft) => copyFileSync(shared, draft));
}

async function hubSource(repository: string, revision: string, onProgress?: OnProgress): Promise<Source> {
  const home = path.join(cacheFolder(), "models", repository.toLowerCase().replace("/", "--"));
  const commit = await commitOf(repository, revision, home);
  const folder = path.join(home, commit);
  const cache = hubCache(repository);
  function fetchFile(name: string): Promise<string> {
    const [file, shared] = [path.join(folder, name), cache?.fileOf(commit, name)];
    if (shared) return adopt(shared, file);
    return makeOnce(file, (draft) => download({ repository, revision: commit, name }, draft, onProgress));
  }
  // Once this file has come, the commit exists, and a 404 means that it lacks that one file.
  await fetchFile("config.json");

  async function unlessAbsent<T>(name: string, ask: () => Promise<T>): Promise<T | undefined> {
    const absent = path.join(folder, `${name}.absent`);
    if (existsSync(absent)) return undefined;
    try {
      return await ask();
    } catch (error) {
      // That cache does not list what a model lacks. As for its own tools, what is not there counts as absent, for now.
      if (error instanceof Offline && cache?.fileOf(commit, "config.json")) return undefined;
      if (!(error instanceof NotOnHub)) throw error;
      writeWhole(absent, "");
      return undefined;
    }
  }

  async function remaining(name: string): Promise<number> {
    const file = path.join(folder, name);
    if (existsSync(file) || cache?.fileOf(commit, name)) return 0;
    return Math.max(0, (await sizeOnHub({ repository, revision: commit, name })) - sizeOnDisk(`${file}.draft`));
  }

  return {
    name: repository,
    commit,
    folder,
    find: (name) => unlessAbsent(name, () => fetchFile(name)),
    bytesToFetch: (name) => unlessAbsent(name, () => remaining(name)),
  };
}

/** Opens a folder, or else a hub name with an optional `@revision`. */
export async function openSource(model: string, onProgress?: OnProgress): Promise<Source> {
  const stats = statSync(model, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return folderSource(model);
  if (stats) throw new UserError(`${model} is a file. Name the folder that holds the model's config.json.`);
  const match = HUB_NAME.exec(model);
  if (!match) throw new UserError(`"${model}" is neither a folder nor a hub name such as ${DEFAULT_ENCODER}.`);
  return hubSource(match[1], match[2] ?? PINS.get(match[1].toLowerCase()) ?? "main", onProgress);
}

/** The path of a file that the model cannot do without. */
export async function requireFile(source: Source, name: string): Promise<string> {
  const file = await source.find(name);
  if (!file) throw new UserError(`${source.name} has no ${name}.`);
  return file;
}

/** Reads config.json, whose `model_type` must be one of `types`. `role` says what the model is wanted as. */
export async function readConfig<T extends z.ZodType>(
  source: Source,
  schema: T,
  { types, role }: { types: readonly string[]; role: string },
): Promise<z.output<T>> {
  const config = readJson(await requireFile(source, "config.json"), z.looseObject({ model_type: z.string() }));
  if (!types.includes(config.model_type)) {
    throw new UserError(
      `${source.name} has the architecture "${config.model_type}", and only these run as ${role} from safetensors: ` +
        `${types.join(", ")}.`,
    );
  }
  if (config.quantization_config) {
    throw new UserError(`${source.name} is already quantised. Name the original checkpoint, and choose a precision.`);
  }
  return checked(schema, config, `${source.name} cannot be run because of its config.json`);
}
