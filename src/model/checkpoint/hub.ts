/** Requests to the Hugging Face hub, or to the mirror that HF_ENDPOINT names. */
import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, rmSync, statSync } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ReadableStream } from "node:stream/web";
import { errorMessage, UserError } from "../../errors";
import { fetchPatiently, rootCause } from "../../files/http";
import type { OnProgress } from "../../progress";
import { hubToken, isOffline } from "./hub-home";

const MAX_REDIRECTS = 10;
const MEGABYTE = 1_000_000;

export interface HubFile {
  repository: string;
  revision: string;
  name: string;
}

/** The hub itself said that a commit has no such file. */
export class NotOnHub extends UserError {}

/** A file that no cache has, while the hub may not be asked. */
export class Offline extends UserError {}

interface Answer {
  response: Response;
  commit?: string;
  /** The hub's hash of the content: SHA-256 for a large file, and Git's SHA-1 for a small one. */
  hash?: string;
}

function hubUrl({ repository, revision, name }: HubFile): URL {
  const endpoint = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  const url = `${endpoint}/${repository}/resolve/${encodeURIComponent(revision)}/${name}`;
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url) || new URL(url).username) {
    throw new UserError("HF_ENDPOINT must be an address such as https://huggingface.co, without a password.");
  }
  return new URL(url);
}

function authorization(): Record<string, string> {
  const { token, origin } = hubToken() ?? {};
  // fetch would quote an ill-formed header in its error.
  if (token && !/^[!-~]+$/.test(token)) throw new UserError(`There are characters in ${origin} that no token has.`);
  return token ? { authorization: `Bearer ${token}` } : {};
}

function refusal(file: HubFile, url: URL, { status, headers }: Response): UserError {
  const lead = `Cannot download ${file.name} of ${file.repository}: ${url.host} answered HTTP ${status}.`;
  if (status === 404 && url.origin === hubUrl(file).origin) {
    // A private model is "not found" too, for a token without access. A mirror may give no code.
    const Kind = (headers.get("x-error-code") ?? "EntryNotFound") === "EntryNotFound" ? NotOnHub : UserError;
    return new Kind(`${lead} Check the model's name and its revision (${file.revision}).`);
  }
  if (status !== 401 && status !== 403) return new UserError(`${lead} Try again later.`);
  const origin = hubToken()?.origin;
  const remedy = origin ? `check that ${origin} gives access to it` : "set HF_TOKEN";
  return new UserError(`${lead} Check the name. If the model is gated or private, accept its terms and ${remedy}.`);
}

/** Follows redirects itself: the hub names the commit and the hash on them, and the token must stay with the hub. */
async function request(file: HubFile, method: string, extra: Record<string, string> = {}): Promise<Answer> {
  if (isOffline()) {
    throw new Offline(
      `HF_HUB_OFFLINE is set, and no cache has ${file.name} of ${file.repository} at ${file.revision}. ` +
        "Load the model once without it, or name a folder that holds the model.",
    );
  }
  const hub = hubUrl(file);
  let commit: string | undefined;
  let hash: string | undefined;
  for (let url = hub, hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const onHub = url.origin === hub.origin;
    const headers = { "accept-encoding": "identity", ...extra, ...(onHub ? authorization() : {}) };
    const response = await fetchPatiently(url, { method, headers, redirect: "manual" }).catch((error: Error) => {
      throw new UserError(
        `Cannot download ${file.name} of ${file.repository}: no connection to ${url.host} ` +
          `(${errorMessage(rootCause(error))}). Check the network and HTTPS_PROXY, ` +
          "set HF_HUB_OFFLINE=1 to use what is cached, or name a folder that holds the model.",
      );
    });
    if (onHub) {
      commit ??= response.headers.get("x-repo-commit") ?? undefined;
      const tag = response.headers.get("x-linked-etag") ?? (response.ok ? response.headers.get("etag") : null);
      hash ??= /^(?:W\/)?"?([0-9a-f]{40}|[0-9a-f]{64})"?$/.exec(tag ?? "")?.[1];
    }
    // The address of a large file is signed for downloads, and need not answer HEAD.
    const described = method === "HEAD" && response.status < 400 && response.headers.has("x-linked-size");
    if (response.ok || described) return { response, commit, hash };
    await response.body?.cancel();
    // The draft was whole when its writer was killed.
    if (response.status === 416 && extra.range) return request(file, method);
    const location = response.headers.get("location");
    if (response.status >= 400 || !location) throw refusal(file, url, response);
    url = new URL(location, url);
  }
  throw new UserError(`Cannot download ${file.name} of ${file.repository}: too many redirects.`);
}

/** The commit that a branch or a tag stands for now. */
export async function resolveCommit(file: HubFile): Promise<string> {
  const { commit } = await request(file, "HEAD");
  if (commit && isCommit(commit)) return commit;
  throw new UserError(`The hub did not say which commit of ${file.repository} it serves. Check HF_ENDPOINT.`);
}

/** A file's size, or 0 where a mirror does not tell. */
export async function sizeOnHub(file: HubFile): Promise<number> {
  const { headers } = (await request(file, "HEAD")).response;
  return Number(headers.get("x-linked-size") ?? headers.get("content-length"));
}

export const isCommit = (revision: string): boolean => /^[0-9a-f]{40}$/.test(revision);

async function hasHash(file: string, expected: string): Promise<boolean> {
  const hash = expected.length === 64 ? createHash("sha256") : createHash("sha1").update(`blob ${sizeOnDisk(file)}\0`);
  for await (const chunk of createReadStream(file, { highWaterMark: 2 ** 22 })) hash.update(chunk as Buffer);
  return hash.digest("hex") === expected;
}

export const sizeOnDisk = (file: string): number => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

/** Downloads a file of a commit into `draft`, going on where an earlier try stopped, and checks its size and hash. */
export async function download(file: HubFile, draft: string, onProgress?: OnProgress): Promise<void> {
  const what = `${file.name} of ${file.repository}`;
  const held = sizeOnDisk(draft);
  const { response, commit, hash } = await request(file, "GET", held > 0 ? { range: `bytes=${held}-` } : {});
  if (commit && commit !== file.revision) {
    await response.body?.cancel();
    throw new UserError(`The hub serves ${what} from commit ${commit}, not from ${file.revision}.`);
  }
  const resumed = response.status === 206;
  let done = resumed ? held : 0;
  const length = response.headers.has("content-encoding") ? null : response.headers.get("content-length");
  const size = length === null ? undefined : done + Number(length);
  const brokenOff = (cause: string): UserError =>
    new UserError(`The download of ${what} broke off (${cause}). Run the command again to go on with it.`);

  async function* chunks(): AsyncGenerator<Buffer> {
    try {
      for await (const chunk of Readable.fromWeb(response.body as ReadableStream) as AsyncIterable<Buffer>) {
        yield chunk;
        const before = Math.ceil(done / MEGABYTE);
        done += chunk.length;
        const now = Math.ceil(done / MEGABYTE);
        if (size && size > MEGABYTE && now > before) {
          onProgress?.({ task: `Downloading ${what} (MB)`, done: now, total: Math.ceil(size / MEGABYTE) });
        }
      }
    } catch (error) {
      throw brokenOff(errorMessage((error as Error).cause ?? error));
    }
  }

  await pipeline(chunks, createWriteStream(draft, { flags: resumed ? "a" : "w" }));
  if (size !== undefined && sizeOnDisk(draft) !== size) throw brokenOff(`${sizeOnDisk(draft)} of ${size} bytes`);
  if (hash && !(await hasHash(draft, hash))) {
    rmSync(draft);
    throw new UserError(`The download of ${what} does not have the hub's hash, so it was not kept. Try again.`);
  }
}
