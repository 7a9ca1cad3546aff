/** What downloads and endpoints share: the way through a proxy, and how long a busy server is given. */
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../errors";

const LOOPBACK = /^(?:localhost|.+\.localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\])$/;
const RETRIES = 5;
/** The hub counts requests in windows of five minutes. */
const LONGEST_WAIT_SECONDS = 300;

export interface Route {
  fetch: (url: string | URL | Request, init?: RequestInit) => Promise<Response>;
  close(): void;
}

/** The proxy that the environment names for an address, as in curl. This machine is always reached directly. */
function proxyFor({ protocol, hostname }: URL): string | undefined {
  const variable = protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const named = (process.env[variable.toLowerCase()] || process.env[variable])?.trim();
  if (!named || LOOPBACK.test(hostname)) return undefined;
  const proxy = named.includes("://") ? named : `http://${named}`;
  if (/^https?:/i.test(proxy) && URL.canParse(proxy)) return proxy;
  // The value is not quoted, since it may hold a password.
  throw new UserError(`${variable} must be an address such as http://proxy.example:3128.`);
}

/** A `fetch` that heeds `NO_PROXY`, or undefined where no proxy is named for `base`. `waitMs` bounds a silence, unless 0. */
export function proxiedRoute(base: string | URL, waitMs?: number): Route | undefined {
  const proxy = proxyFor(new URL(base));
  if (!proxy) return undefined;
  // Most proxies open tunnels to port 443 alone, so plain HTTP is sent without one.
  const options = {
    httpProxy: proxy,
    httpsProxy: proxy,
    proxyTunnel: false,
    headersTimeout: waitMs,
    bodyTimeout: waitMs,
  };
  const opened = import("undici").then(({ EnvHttpProxyAgent, fetch }) => ({
    dispatcher: new EnvHttpProxyAgent(options),
    fetch: fetch as unknown as (url: unknown, init: object) => Promise<Response>,
  }));
  return {
    fetch: (url, init) => opened.then(({ fetch, dispatcher }) => fetch(url, { ...init, dispatcher })),
    // A response that is still being read may end first.
    close: () => void opened.then(({ dispatcher }) => dispatcher.close()).catch(() => undefined),
  };
}

/** Why a `fetch` failed, which it tells only in its innermost cause. */
export function rootCause(error: Error): Error {
  return error.cause ? rootCause(error.cause as Error) : error;
}

/** The seconds for which a response asks to be left alone. */
export function retryAfter(headers: Headers): number | undefined {
  const milliseconds = headers.get("retry-after-ms");
  const value = headers.get("retry-after") ?? "";
  if (milliseconds && Number(milliseconds) >= 0) return Number(milliseconds) / 1000;
  if (/^\d+(?:\.\d+)?$/.test(value)) return Number(value);
  // A date is measured against the server's clock, as ours may differ from it.
  const seconds = (Date.parse(value) - (Date.parse(headers.get("date") ?? "") || Date.now())) / 1000;
  return Number.isNaN(seconds) || !/[a-z]/i.test(value) ? undefined : Math.max(0, seconds);
}

/** The wait before retry number `retry`, from 1: doubling from half a second to 30, spread so that calls part. */
export function backoffSeconds(retry: number): number {
  return Math.min(30, 2 ** (retry - 2)) * (1 - Math.random() / 4);
}

/** `fetch` for a download: through the proxy if there is one, and again after a 429. `limitMs` bounds each try. */
export async function fetchPatiently(url: string | URL, init: RequestInit, limitMs?: number): Promise<Response> {
  for (let retry = 1; ; retry++) {
    const route = proxiedRoute(url);
    const signal = limitMs ? AbortSignal.timeout(limitMs) : undefined;
    const response = await (route?.fetch ?? fetch)(url, { ...init, signal }).finally(() => route?.close());
    if (response.status !== 429 || retry > RETRIES) return response;
    // The hub names its wait as in `RateLimit: "resolvers";r=0;t=42`.
    const reset = /;\s*t=(\d+)/.exec(response.headers.get("ratelimit") ?? "")?.[1];
    const seconds = retryAfter(response.headers) ?? (reset ? Number(reset) : backoffSeconds(retry + 1));
    if (seconds > LONGEST_WAIT_SECONDS) return response;
    await response.body?.cancel();
    await sleep(seconds * 1000);
  }
}
