/** What of a reply is said to the reader: its reasoning is not, and it may not have ended by itself. */
const NAMES = "(?:seed:)?(?:think|thinking|thought|reasoning|scratchpad)";
/** What opens and what closes it. Without its special tokens, gpt-oss's is "analysis…assistantfinal". */
const DELIMITERS = [
  [`<${NAMES}>`, `</${NAMES}>`],
  [String.raw`<\|inner_prefix\|>`, String.raw`<\|inner_suffix\|>`],
  [String.raw`\[THINK\]`, String.raw`\[/THINK\]`],
  [String.raw`<\|channel\|>analysis<\|message\|>`, String.raw`<\|channel\|>final<\|message\|>`],
  ["^analysis(?=[a-z])", "assistantfinal"],
  [String.raw`<\|channel>thought`, String.raw`<channel\|>`],
  [String.raw`<\|(?:begin_of_thought|start_thinking)\|>`, String.raw`<\|(?:end_of_thought|end_thinking)\|>`],
  ["◁think▷", "◁/think▷"],
];
const [OPENING, CLOSING] = [0, 1].map((side) => DELIMITERS.map((pair) => pair[side]).join("|"));
const TAGS = new RegExp(`(${OPENING})|${CLOSING}`, "gi");

export interface SplitReply {
  /** Absent where the reply has none, or only empty tags. */
  reasoning?: string;
  /** What is left for the reader. A reply without tags is returned as it is. */
  content: string;
  /** The reasoning was opened and never closed. */
  unfinished: boolean;
}

/**
 * Separates the reasoning that a server left in a reply. A closing tag alone ends reasoning too, since some chat
 * templates put the opening tag into the prompt.
 */
export function splitReasoning(reply: string): SplitReply {
  if (reply.search(TAGS) < 0) return { content: reply, unfinished: false };
  const thoughts: string[] = [];
  let said: string[] = [];
  let inside = false;
  let from = 0;
  for (const tag of reply.matchAll(TAGS)) {
    const opens = tag[1] !== undefined;
    (opens && !inside ? said : thoughts).push(reply.slice(from, tag.index));
    if (!opens && !inside) said = [];
    inside = opens;
    from = tag.index + tag[0].length;
  }

  (inside ? thoughts : said).push(reply.slice(from));
  const reasoning = joined(thoughts);
  return { ...(reasoning ? { reasoning } : {}), content: joined(said), unfinished: inside };
}

function joined(parts: string[]): string {
  return parts
    .map((part) => part.trim())
    .filter(Boolean)
    .join("\n");
}

/** The reply ended before the model had finished. vLLM says `repetition` when it breaks off a loop. */
export function isCutOff(finishReason: string): boolean {
  return /^(?:length|max_tokens|max_output_tokens|model_length|repetition|abort|error)$/i.test(finishReason);
}

/** The server withheld the reply, or a part of it. Gemini adds its reason: `content_filter: RECITATION`. */
export function isFiltered(finishReason: string): boolean {
  return /^(?:content_filter|refusal|safety|prohibited_content|blocklist|recitation)\b/i.test(finishReason);
}
