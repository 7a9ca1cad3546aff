/** Boils the calls in one part of a run's log down to what loading needs, in a form that passes cheaply between threads. */
import { sha256 } from "../../files/hash";
import { onceEach } from "../../remembered";
import { partsIn } from "../../runs/log";
import { inThreads } from "../../threads";
import { callReader, recordsFolder, type CallRecord, type Details, type ScoredCall } from "../records";
import { isCutOff, splitReasoning } from "../replies/reasoning";
import { codeOf, type Code } from "../sample";
import { parseCall } from "./calls";
import type { Trace } from "./trace";

/** What is the same in each repetition of a call. */
export type Request = Pick<ScoredCall, "condition" | "turn" | "turns" | "questions" | "prompt">;

/** Whom a call was sent to, and who answered. */
export type Answerer = Pick<Trace, "asked" | "model" | "provider" | "fingerprint"> & {
  /** A model that is sent no temperature samples at one that we do not know. */
  hasTemperature: boolean;
};

/** By what a cache's replay of a response is known. */
export interface Marks extends Pick<CallRecord["reply"], "id" | "created"> {
  tokens?: number;
  /** The reply with its reasoning, or their hash. */
  said: string;
}

export interface DigestedCall extends Marks, Pick<Trace, "repetition" | "reasoned"> {
  /** Its place among the digest's `requests`. */
  request: number;
  answerer: Answerer;
  /** One for each question. */
  codes: Code[];
}

export interface Digest {
  /** As JSON, by which a request is known again in another part. */
  requests: string[];
  calls: DigestedCall[];
}

export function marksOf({ id, created, usage, text, reasoning }: CallRecord["reply"]): Marks {
  const said = reasoning ? `${text}\0${reasoning}` : text;
  const tokens = usage && text ? usage.promptTokens + usage.completionTokens : undefined;
  return { id, created, tokens, said: said.length > 64 ? sha256(said) : said };
}

function reasonedIn({ condition, reply: { text, reasoning, usage, finishReason } }: CallRecord): Trace["reasoned"] {
  if (reasoning || usage?.reasoningTokens || splitReasoning(text).reasoning) return "shown";
  return condition.thinking === "on" && isCutOff(finishReason) ? "cut off" : undefined;
}

/** Gives `last` again where nothing has changed. */
function answererOf({ condition, parameters, reply }: CallRecord, last: Answerer | undefined): Answerer {
  const { model, provider, fingerprint } = reply;
  const asked = typeof parameters.model === "string" ? parameters.model : condition.model;
  const hasTemperature = "temperature" in parameters;
  const isSame =
    last?.asked === asked &&
    last.model === model &&
    last.provider === provider &&
    last.fingerprint === fingerprint &&
    last.hasTemperature === hasTemperature;
  return isSame ? last : { asked, model, provider, fingerprint, hasTemperature };
}

/** Gives the function that reads one part, and parses its replies. */
export function digester({ run, details }: { run: string; details: Details }): (part: number) => Digest {
  const read = callReader(run, details);
  const requestOf = onceEach((questions: Request["questions"], { condition, turn, turns, prompt }: ScoredCall) => ({
    json: JSON.stringify({ condition, turn, turns, questions, prompt } satisfies Request),
    listed: [] as string[],
    place: 0,
  }));
  return (part) => {
    const { requests, calls }: Digest = { requests: [], calls: [] };
    let answerer: Answerer | undefined;
    for (const record of read([part])) {
      const request = requestOf(record.questions, record);
      if (request.listed !== requests)
        Object.assign(request, { listed: requests, place: requests.push(request.json) - 1 });
      answerer = answererOf(record, answerer);
      const { id, created, tokens, said } = marksOf(record.reply);
      const [codes, reasoned] = [parseCall(record).map(codeOf), reasonedIn(record)];
      calls.push({
        request: request.place,
        answerer,
        repetition: record.repetition,
        codes,
        reasoned,
        id,
        created,
        tokens,
        said,
      });
    }
    return { requests, calls };
  };
}

export const digestsOf = (run: string, details: Details): Generator<Digest> =>
  inThreads(__filename, digester, { run, details }, partsIn(recordsFolder(run)));
