/** Where an endpoint is, and which parts of that must never be shown. */
import { unescape } from "node:querystring";
import { UserError } from "../../errors";
import { BLANK, namesSecret } from "./secrets";

export interface Address {
  /** Without credentials, query or final slash. It may hold the key: print `shown` instead. */
  base: string;
  query: Record<string, string>;
  hostname: string;
  authorization?: string;
  shown: string;
  /** Blanks the secrets out of a text that came from the server or the system. */
  redact: (text: string) => string;
  /** The same for what is stored as data. It spares placeholders such as `ollama`, which may be a word of a reply. */
  redactData: (text: string) => string;
}

/** Anything shorter is a placeholder, and blanking it would garble the message. */
const SHORTEST_SECRET = 4;

const isNoWord = (secret: string): boolean => secret.length >= 12 || (secret.length >= 6 && /[^a-z]/i.test(secret));

function blanking(secrets: string[]): (text: string) => string {
  const forms = secrets
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)]);
  const longestFirst = [...new Set(forms)].sort((a, b) => b.length - a.length);
  return (text) => longestFirst.reduce((rest, secret) => rest.replaceAll(secret, BLANK), text);
}

/** `further` are secrets that travel in a request's body. */
export function addressOf(baseUrl: string, apiKey = "", further: string[] = []): Address {
  const url = URL.canParse(baseUrl.trim()) ? new URL(baseUrl.trim()) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new UserError(
      (spell) => `${spell("LLM_BASE_URL")} must be an http:// or https:// address, such as http://127.0.0.1:8000/v1.`,
    );
  }
  const key = apiKey.trim();
  if (/[^\x20-\x7e]/.test(key)) {
    throw new UserError(
      (spell) => `${spell("LLM_API_KEY")} holds a line break or a character that no key has. Copy it again.`,
    );
  }
  const [user, password] = [url.username, url.password].map((part) => unescape(part));
  const login = user || password ? Buffer.from(`${user}:${password}`).toString("base64") : "";
  const secrets = [key, login, password || user, ...further];
  const redact = blanking([...secrets, ...url.searchParams.values()]);
  // A query may also hold a date or a name that replies have by right.
  const inQuery = [...url.searchParams].flatMap(([name, value]) =>
    namesSecret(name) || value.length >= 20 ? value : [],
  );
  const redactData = blanking([...secrets, ...inQuery].filter(isNoWord));

  const base = url.origin + url.pathname.replace(/\/+$/, "").replace(/\/chat\/completions$/, "");
  const authorization = key ? `Bearer ${key}` : login ? `Basic ${login}` : undefined;
  const query = Object.fromEntries(url.searchParams);
  return { base, query, hostname: url.hostname, authorization, shown: redact(base), redact, redactData };
}
