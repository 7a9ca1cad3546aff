/** What the survey needs of a chat model, whether an endpoint serves it or it runs in this process. */
import { UserError } from "../errors";

export interface Message {
  role: "system" | "user" | "assistant";
  content: string;
}

/** A part of a reply for a model that chooses: it writes `before`, then one of `choices`. */
export interface Slot {
  before: string;
  choices: string[];
}

export interface ChatRequest {
  messages: Message[];
  /** 0 decodes greedily. */
  temperature: number;
  maxTokens: number;
  seed?: number;
  /** Left out, the model keeps its own default. */
  thinking?: boolean;
  /** The reply as a form to fill, slot after slot. Only the embedded model takes it; without it, it writes freely. */
  form?: Slot[];
}

export interface ChatReply {
  /** The raw content, with any reasoning that the server left in it. */
  text: string;
  /** Reasoning that the server gave apart. */
  reasoning?: string;
  /** `stop`, `length`, or whatever else the server says. */
  finishReason: string;
  usage?: { promptTokens: number; completionTokens: number; reasoningTokens?: number };
  /** How the response identified itself. */
  id?: string;
  model?: string;
  created?: number;
  fingerprint?: string;
  /** Who served the model, where a router such as OpenRouter says so. */
  provider?: string;
  /** The prompt as the server says that it rendered it. */
  renderedPrompt?: string;
  /** For each slot of a form, the probability of each choice. */
  probabilities?: number[][];
}

export interface ChatModel {
  identity: { name: string; revision?: string; precision?: string };
  /** Everything but the messages that `complete` sends for this request, as JSON for the record. Never holds a key. */
  parameters(request: ChatRequest): Record<string, unknown>;
  /**
   * Answers one request; several may be in flight. Rejects with `CallError` when this request cannot be answered but
   * others may, with another `UserError` when none can (a wrong key, a spent quota), and with the signal's reason.
   */
  complete(request: ChatRequest, signal?: AbortSignal): Promise<ChatReply>;
  close(): Promise<void>;
}

/** One request failed, for instance because it outgrew the model's context. The others can go on. */
export class CallError extends UserError {
  override name = "CallError";
  /** The server refused it, for a reason that may hold for others too. */
  rejected?: boolean;
  /** What the error stands for, where a server reports a filtered or cut-off reply as one. */
  reply?: ChatReply;
}
