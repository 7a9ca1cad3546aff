import http from "node:http";
import https from "node:https";
import { proxiedRoute, rootCause, type Route } from "../../files/http";

const CONNECT_TIMEOUT_MS = 10_000;
const KEPT_HEADERS = ["retry-after", "retry-after-ms", "date", "location"];

export type Transport = Route;

/** The `openai` client replaces an error that comes from another realm, and loses its code. */
const plain = ({ name, message, code }: NodeJS.ErrnoException): Error =>
  Object.assign(new Error(message), { name, code });

function buffering(route: Route): Transport {
  const fetch: Transport["fetch"] = async (url, init) => {
    try {
      const response = await route.fetch(url, {
        ...init,
        headers: [...(init?.headers as Headers)],
        redirect: "manual",
      });
      return new Received(
        { statusCode: response.status, headers: Object.fromEntries(response.headers) },
        await response.text(),
      );
    } catch (error) {
      // A refused tunnel comes as an AbortError too, which the client would take for its timeout.
      throw Object.assign(plain(rootCause(error as Error)), !init?.signal?.aborted && { name: "Error" });
    }
  };
  return { ...route, fetch };
}

/**
 * A `fetch` for the `openai` client over connections that stay open. Node's own gives up on a response after five
 * minutes, which a reasoning model can exceed, and takes more time for each call. This one resolves only once the
 * whole body is in, so the client's timeout covers that too, and it follows no redirect, so the key goes nowhere else.
 */
export function openTransport(base: string): Transport {
  const proxied = proxiedRoute(base, 0);
  if (proxied) return buffering(proxied);
  const { Agent, request } = base.startsWith("https:") ? https : http;
  // Idle connections close before vLLM's five seconds are up, or a request could meet one that is closing.
  const agent = new Agent({ keepAlive: true, timeout: 4000 });

  const fetch: Transport["fetch"] = (url, { method, headers, body, signal } = {}) =>
    new Promise((resolve, reject) => {
      const fail = (error: Error): void => reject(plain(error));
      const options = { agent, method, headers: Object.fromEntries(headers as Headers), signal: signal ?? undefined };
      const outgoing = request(url as string, options, (incoming) => {
        const chunks: Buffer[] = [];
        incoming.on("data", (chunk: Buffer) => chunks.push(chunk));
        incoming.on("error", fail);
        incoming.on("end", () => resolve(new Received(incoming, new TextDecoder().decode(Buffer.concat(chunks)))));
      });
      outgoing.on("error", fail);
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

/** Holds its body as text, which spares each call a web stream. */
class Received extends Response {
  constructor(
    { statusCode = 0, headers }: Pick<http.IncomingMessage, "statusCode" | "headers">,
    private readonly received: string,
  ) {
    const kept = KEPT_HEADERS.filter((name) => headers[name] !== undefined);
    super(null, {
      // `Response` throws on any other status.
      status: statusCode >= 200 && statusCode <= 599 ? statusCode : 502,
      headers: kept.map((name): [string, string] => [name, String(headers[name])]),
    });
  }

  override text(): Promise<string> {
    return Promise.resolve(this.received);
  }
}
