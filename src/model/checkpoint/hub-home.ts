/** What Hugging Face's own tools keep on this machine: the token, and their cache. Both are only read. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";

const isOn = (variable: string): boolean => /^(?:1|on|yes|true)$/i.test(process.env[variable] ?? "");
const pathIn = (variable: string): string | undefined => process.env[variable]?.replace(/^~(?=$|[/\\])/, homedir());

function home(): string {
  return pathIn("HF_HOME") || path.join(pathIn("XDG_CACHE_HOME") || path.join(homedir(), ".cache"), "huggingface");
}

/** A shared folder may hold another user's files, which count as absent. */
function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const lineOf = (file: string): string | undefined => ifReadable(() => readFileSync(file, "utf8").trim());

export const isOffline = (): boolean => isOn("HF_HUB_OFFLINE");

/** `HF_TOKEN`, or else the token of `hf auth login`. `origin` says which, for a message. */
export function hubToken(): { token: string; origin: string } | undefined {
  const named = process.env.HF_TOKEN?.trim();
  if (named) return { token: named, origin: "HF_TOKEN" };
  const file = pathIn("HF_TOKEN_PATH") || path.join(home(), "token");
  const token = isOn("HF_HUB_DISABLE_IMPLICIT_TOKEN") ? undefined : lineOf(file);
  return token ? { token, origin: `the token in ${file}` } : undefined;
}

export interface HubCache {
  /** The commit that a branch or a tag stood for when it was last fetched. */
  commitOf(revision: string): string | undefined;
  /** The path of a commit's file, if it is there. */
  fileOf(commit: string, name: string): string | undefined;
}

export function hubCache(repository: string): HubCache | undefined {
  const root = pathIn("HF_HUB_CACHE") || pathIn("HUGGINGFACE_HUB_CACHE") || path.join(home(), "hub");
  const wanted = `models--${repository.replace("/", "--")}`.toLowerCase();
  const entry = ifReadable(() => readdirSync(root))?.find((name) => name.toLowerCase() === wanted);
  if (!entry) return undefined;
  return {
    commitOf: (revision) => lineOf(path.join(root, entry, "refs", revision)),
    fileOf: (commit, name) => [path.resolve(root, entry, "snapshots", commit, name)].find(existsSync),
  };
}
