/** From a reply to its record. */
import { CallError, type ChatReply } from "../../model/chat";
import type { History } from "../answers/calls";
import type { CallRecord } from "../records";
import { splitReasoning } from "../replies/reasoning";
import type { PlannedCall, PlannedThread } from "./plan";
import type { Renderer } from "./rendered";

/** Gemini and Mistral reject a conversation with an empty message. */
const SILENCE = "…";

/** For `catch`: a filtered or cut-off reply is an outcome, also where the server reports it as an error. */
export function replyInError(error: unknown): ChatReply {
  if (error instanceof CallError && error.reply) return error.reply;
  throw error;
}

export function recordOf(
  renderer: Renderer,
  thread: PlannedThread,
  { asking, request }: PlannedCall,
  history: History,
  { renderedPrompt, ...reply }: ChatReply,
): CallRecord {
  // What the model says that it read goes before what our copy of its template gives.
  const rendered =
    renderedPrompt === undefined
      ? renderer.byTemplate(thread, request, history)
      : renderer.byModel(thread, renderedPrompt, history);
  const record: CallRecord = { ...asking, rendered, reply };
  if (asking.turn + 1 === asking.turns) return record;
  // Chat templates drop earlier reasoning, and so do servers that return it apart.
  const { reasoning, content } = splitReasoning(reply.text);
  if (!content.trim() && !thread.respondent.remembers) return { ...record, said: SILENCE };
  return reasoning === undefined ? record : { ...record, said: content };
}
