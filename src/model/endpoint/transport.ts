import http from "node:http";
import https from "node:https";

const CONNECT_TIMEOUT_MS = 10_000;

export interface Transport {
  fetch: (url: string | URL | Request, init?: RequestInit) => Promise<Response>;
  close(): void;
}

/**
 * A `fetch` for the `openai` client over connections that stay open. Node's own gives up on a response after five
 * minutes, which a reasoning model can exceed, and takes more time for each call. This one resolves only once the
 * whole body is in, so the client's timeout covers that too, and it follows no redirect, so the key goes nowhere else.
 */
export function openTransport(base: string): Transport {
  const { Agent, request } = base.startsWith("https:") ? https : http;
  // Idle connections close before vLLM's five seconds are up, or a request could meet one that is closing.
  const agent = new Agent({ keepAlive: true, timeout: 4000 });

  const fetch: Transport["fetch"] = (url, { method, headers, body, signal } = {}) =>
    new Promise((resolve, reject) => {
      const options = { agent, method, headers: Object.fromEntries(new Headers(headers)), signal: signal ?? undefined };
      const outgoing = request(url as string, options, (incoming) => {
        const chunks: Buffer[] = [];
        incoming.on("data", (chunk: Buffer) => chunks.push(chunk));
        incoming.on("error", reject);
        incoming.on("end", () => resolve(responseOf(incoming, Buffer.concat(chunks))));
      });
      outgoing.on("error", reject);
      outgoing.on("socket", (socket) => {
        if (!socket.connecting) return;
        const unanswered = Object.assign(new Error("no answer to the attempt to connect"), { code: "EHOSTUNREACH" });
        const timer = setTimeout(() => outgoing.destroy(unanswered), CONNECT_TIMEOUT_MS);
        for (const event of ["connect", "close"]) socket.once(event, () => clearTimeout(timer));
      });
      outgoing.end(body as string);
    });
  return { fetch, close: () => agent.destroy() };
}

function responseOf({ statusCode = 0, headers }: http.IncomingMessage, body: Buffer<ArrayBuffer>): Response {
  const kept = ["retry-after", "retry-after-ms", "date", "location"].filter((name) => headers[name] !== undefined);
  // `Response` throws on any other status, and on a body where the status allows none.
  const status = statusCode >= 200 && statusCode <= 599 ? statusCode : 502;
  return new Response([204, 205, 304].includes(status) ? null : body, {
    status,
    headers: kept.map((name): [string, string] => [name, String(headers[name])]),
  });
}
