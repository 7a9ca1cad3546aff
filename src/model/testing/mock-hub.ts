import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { TINY } from "./checkpoints";

export const TOKEN = "hf_secret";
const REPOSITORIES: Record<string, string> = {
  "lab/bert": TINY.bert,
  "lab/xlmr": TINY.xlmr,
  "lab/llama": TINY.llama,
  "lab/gated": TINY.bert,
  "gated/omni": TINY.omni,
};

async function listen(listener: RequestListener) {
  const server = createServer(listener);
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

const stop = (server: Server) => new Promise((resolve) => server.close(resolve).closeAllConnections());

/** Keeps this machine's token, hub cache and offline mode out of a test. */
export function isolateFromHub(home: string) {
  for (const name of Object.keys(process.env))
    if (/^(HF_(?!ENDPOINT)|HUGGINGFACE_)/.test(name)) delete process.env[name];
  process.env.HF_HOME = home;
}

/** Serves the tiny checkpoints as the Hugging Face hub does: small files itself, and weights from a second host. */
export async function startHub() {
  const repositories = { ...REPOSITORIES };
  const hub = {
    commit: "a".repeat(40),
    /** What goes wrong with the weights. */
    fault: undefined as "cut" | "garbled" | "busy" | "lost" | "hidden" | undefined,
    ranges: true,
    repositories,
    requests: [] as { host: "hub" | "storage"; file: string; range?: string; authorization?: string }[],
  };

  const storage = await listen(({ method, url, headers: { range, authorization } }, response) => {
    const [, owner, name, ...rest] = url!.split("/");
    const file = rest.join("/");
    const whole = readFileSync(path.join(repositories[`${owner}/${name}`], file));
    if (method === "HEAD") return void response.writeHead(403).end();
    hub.requests.push({ host: "storage", file, range, authorization });
    if (hub.fault === "busy") return void response.writeHead(503).end();
    if (hub.fault === "lost") return void response.writeHead(404).end();
    const start = range && hub.ranges ? parseInt(range.slice("bytes=".length)) : 0;
    const bytes = whole.subarray(start);
    if (bytes.length === 0) return void response.writeHead(416).end();
    if (hub.fault === "garbled") bytes[bytes.length - 9] ^= 1;
    response.writeHead(start > 0 ? 206 : 200, { "content-length": bytes.length });
    if (hub.fault === "cut") response.write(bytes.subarray(0, bytes.length / 2), () => response.destroy());
    else response.end(bytes);
  });

  const front = await listen(({ url, headers: { authorization } }, response) => {
    const [, owner, name, , revision, ...rest] = url!.split("/");
    const file = rest.join("/");
    const repository = `${owner}/${name}`;
    hub.requests.push({ host: "hub", file, authorization });
    const folder = repositories[repository];
    if (repository.includes("gated") && authorization !== `Bearer ${TOKEN}`) {
      return void response.writeHead(authorization ? 403 : 401).end();
    }
    if (!folder || !["main", hub.commit].includes(revision) || !existsSync(path.join(folder, file))) {
      return void response.writeHead(404).end();
    }
    const bytes = readFileSync(path.join(folder, file));
    response.setHeader("x-repo-commit", hub.commit);
    if (/\.(safetensors$|onnx)/.test(file)) {
      const hash = createHash("sha256").update(bytes).digest("hex");
      const linked = { "x-linked-etag": `"${hash}"`, "x-linked-size": bytes.length };
      if (hub.fault === "hidden") response.writeHead(404, { "x-error-code": "RepoNotFound" }).end();
      else response.writeHead(302, { location: `${storage.url}/${repository}/${file}`, ...linked }).end();
    } else {
      const hash = createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
      response.writeHead(200, { etag: `"${hash}"` }).end(bytes);
    }
  });

  return Object.assign(hub, { url: front.url, stop: () => Promise.all([stop(front.server), stop(storage.server)]) });
}
