/** Credentials among a request's fields: they are sent, and never stored or shown. */
import type { Fields } from "./servers";

export const BLANK = "***";

const SECRET_NAME =
  /(?:^|[^a-z])(?:key|apikey|secret|password|passwd|passphrase|credentials?|auth|authorization|bearer|jwt|cookie|sig|signature|headers|(?<!(?:eos|bos|pad|unk|stop).)token)$/;
const SECRET_VALUE = /^(?:(?:Bearer|Basic) \S{8}|sk-\S{4}|hf_\w{20}|AIza\S{20})|^\w+:\/\/[^/\s]*:[^/\s]*@/;

/** Such as `api_key`, `x-auth-token`, `clientSecret` and `aws_access_key_id`, but not `max_tokens`. */
export function namesSecret(name: string): boolean {
  const words = name.replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase();
  return SECRET_NAME.test(words.replace(/(?<=key)_id$/, "")) && words !== "prompt_cache_key";
}

function mapStrings(value: unknown, change: (text: string, secret: boolean) => string, secret = false): unknown {
  if (typeof value === "string") return change(value, secret || SECRET_VALUE.test(value));
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((each) => mapStrings(each, change, secret));
  return Object.fromEntries(
    Object.entries(value).map(([name, each]) => [name, mapStrings(each, change, secret || namesSecret(name))]),
  );
}

/** The credentials among fields, at any depth, by their name or their look. */
export function secretsIn(fields: Fields): string[] {
  const found: string[] = [];
  mapStrings(fields, (text, secret) => {
    if (secret) found.push(text, text.replace(/^(?:Bearer|Basic) /, ""));
    return text;
  });
  return found;
}

/** The fields with their credentials blanked, and every other text passed through `redact`. */
export function withoutSecrets(fields: Fields, redact = (text: string): string => text): Fields {
  const blanked = mapStrings(fields, (text, secret) => (secret ? BLANK : redact(text))) as Fields;
  return { ...blanked, model: fields.model };
}

/** Passes every text of a value through `redact`. */
export const redacted = <T extends object>(value: T, redact: (text: string) => string): T =>
  mapStrings(value, redact) as T;
