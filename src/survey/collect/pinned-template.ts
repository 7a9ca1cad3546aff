/** An endpoint renders prompts out of our sight. Its model's chat template, with the date pinned, shows how. */
import { existsSync } from "node:fs";
import path from "node:path";
import { UserError } from "../../errors";
import type { Message } from "../../model/chat";
import { loadChatTemplate, type ChatTemplate } from "../../model/tokenizer/chat-template";
import type { Study } from "../design/study";

/** Only these names are looked up on the hub unasked. Any other may be private. */
const PUBLISHED =
  /^(?:swiss-ai\/Apertus(?:-v\d(?:\.\d)?)?|HuggingFaceTB\/SmolLM\d)-[\d.]+[MB](?:-Instruct)?(?:-\d{4})?$/i;

/** Names a template's hash among a run's inputs. */
export const templateInput = (model: string): string => `chat template of ${model}`;

export interface PinnedTemplate {
  template?: ChatTemplate;
  /** Sent when a condition has no system prompt, so that the server does not put in the day's date. */
  defaultSystem?: string;
  caveats: string[];
}

/** The system prompt that a template supplies by itself, if that holds the date and can be sent in its place. */
function datedSystemPrompt(template: ChatTemplate, date: string): { dated: boolean; system?: string } {
  const question: Message = { role: "user", content: "?" };
  const render = (day: string, system?: string): string =>
    template.render(system === undefined ? [question] : [{ role: "system", content: system }, question], { date: day });
  const bare = render(date);
  if (bare === render("1999-12-31")) return { dated: false };
  const [before, after = ""] = render(date, "\u{E000}").split("\u{E000}");
  const system = bare.slice(before.length, bare.length - after.length);
  return { dated: true, system: render("1999-12-31", system) === bare ? system : undefined };
}

function pin(name: string, template: ChatTemplate, date: string): PinnedTemplate {
  if (template.fallback) {
    const caveat = `Stand-in template: the prompts of ${name} are rendered in Apertus's published format, not by its own template. If that adds the day's date, the date is not pinned.`;
    return { template, caveats: [caveat] };
  }
  const { dated, system } = datedSystemPrompt(template, date);
  const unpinned = `Unpinned date: the template of ${name} adds the day's date even to a system prompt. The record shows ${date}.`;
  return { template, defaultSystem: system, caveats: dated && system === undefined ? [unpinned] : [] };
}

/**
 * A template that the study names must load. Otherwise the model's name is tried if it is known to be public, or if the
 * run has a template by that name already, whose hash is `stored`.
 */
export async function pinTemplate(
  study: Study,
  name: string,
  named?: string,
  stored?: string,
): Promise<PinnedTemplate> {
  if (named === "none") return { caveats: [] };
  if (named) {
    const local = path.resolve(study.folder, named);
    return pin(name, await loadChatTemplate(existsSync(local) ? local : named), study.settings.date);
  }
  const unknown = `No chat template for ${name}, so its prompts are stored as messages only. Name one with "chatTemplate".`;
  const builtIn = await loadChatTemplate("apertus");
  // A run that began with the stand-in goes on with it, although the hub may answer by now.
  if (stored ? stored === builtIn.sha256 : !PUBLISHED.test(name)) {
    if (!stored && !/apertus/i.test(name)) return { caveats: [unknown] };
    return pin(
      name,
      { ...builtIn, fallback: /^apertus$/i.test(name) ? undefined : "not looked up" },
      study.settings.date,
    );
  }
  try {
    return pin(name, await loadChatTemplate(name), study.settings.date);
  } catch (error) {
    if (error instanceof UserError) return { caveats: [`${unknown} (${error.message})`] };
    throw error;
  }
}
