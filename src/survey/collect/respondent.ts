import { existsSync } from "node:fs";
import path from "node:path";
import { UserError } from "../../errors";
import type { ChatModel } from "../../model/chat";
import { loadEmbeddedModel } from "../../model/embedded/load";
import { connectEndpoint } from "../../model/endpoint/connect";
import type { OnProgress } from "../../progress";
import type { Manifest } from "../../runs/manifest";
import { temperatureOf, type Study } from "../design/study";
import type { ListedModel } from "./models";
import { pinTemplate, templateInput, type PinnedTemplate } from "./pinned-template";

const MOST_RETRY_NOTICES = 5;

const NO_NOISE =
  "No noise: the embedded model decodes greedily and gives the same reply in every repetition. " +
  'Set "temperature" in the study to sample with seeds.';

/** A model, ready to be asked. */
export interface Respondent extends PinnedTemplate {
  model: ChatModel;
  /** It picks among the options, and does not write freely. */
  chooses: boolean;
  /** It answers a greedy request, or chooses for a prompt, from memory if it has done so before. */
  remembers?: boolean;
}

export interface Listeners {
  onProgress?: OnProgress;
  /** Told of what the user should know while the run goes on. */
  onNotice?: (notice: string) => void;
}

export interface Opening extends Listeners {
  /** Embedded models by name, for several runs of one date and precision. Whoever passes it closes them. */
  loaded?: Map<string, ChatModel>;
}

export const embeddedCaveats = (study: Study): string[] =>
  study.arms.some(({ levels }) => temperatureOf(study, levels) === 0) ? [NO_NOISE] : [];

function renamed(model: ChatModel, name: string): ChatModel {
  return {
    ...model,
    identity: { ...model.identity, name },
    parameters: (request) => ({ ...model.parameters(request), model: name }),
    complete: async (request, signal) => ({ ...(await model.complete(request, signal)), model: name }),
  };
}

async function embedded(
  study: Study,
  name: string,
  known: string[],
  { onProgress, onNotice, loaded: kept }: Opening,
): Promise<Respondent> {
  const { date, embedded } = study.settings;
  const local = path.resolve(study.folder, name);
  const isFolder = existsSync(local);
  const { precision, decoding } = embedded;
  const own =
    kept?.get(name) ??
    (await loadEmbeddedModel({ model: isFolder ? local : name, precision, date, onProgress, onNotice }));
  kept?.set(name, own);
  const loaded = kept ? { ...own, close: () => Promise.resolve() } : own;
  // Under the name that the study gives it, a folder can move and a published run shows no home directory.
  const model = isFolder && !known.includes(local) ? renamed(loaded, name) : loaded;
  return { model, chooses: decoding === "choose", remembers: true, caveats: embeddedCaveats(study) };
}

/** For a model of the study's own, advice names what the study says of it. */
function aliasesOf({ name, apart, apiKeyVariable, servedAs }: ListedModel): Record<string, string> {
  return {
    ...((apart || servedAs !== name) && { LLM_NAME: `the "name" or "servedAs" of ${name}` }),
    ...(apart && { LLM_BASE_URL: `the "baseUrl" of ${name}`, LLM_API_KEY: `the "apiKeyVariable" of ${name}` }),
    ...(apiKeyVariable && { LLM_API_KEY: apiKeyVariable }),
  };
}

/** `earlier` is the manifest of the run that is resumed. */
export async function openRespondent(
  study: Study,
  listed: ListedModel,
  options: Opening,
  earlier?: Manifest,
): Promise<Respondent> {
  const { name, servedAs, baseUrl, apiKey, apiKeyVariable, server, settings } = listed;
  if (!baseUrl) {
    // Its name would otherwise be looked up on the hub.
    if (earlier?.models.some((model) => model.name === name && !model.precision))
      throw new UserError(`This run asked ${name} on an endpoint. Set LLM_BASE_URL again, or name a new folder.`);
    return embedded(study, name, earlier?.models.map((model) => model.name) ?? [], options);
  }
  if (apiKeyVariable && !apiKey)
    throw new UserError(`${apiKeyVariable} is not set. It is to hold the key for ${name}.`);
  const told = new Set<string>();
  const onRetry = ({ cause }: { cause: string }): void => {
    if (told.has(cause) || told.size >= MOST_RETRY_NOTICES) return;
    told.add(cause);
    options.onNotice?.(`Retrying: ${cause}`);
  };
  const { thinkingTokens } = study.settings;
  const aliases = aliasesOf(listed);
  const model = connectEndpoint({ ...settings, name: servedAs, baseUrl, apiKey, thinkingTokens, onRetry, aliases });
  model.identity.name = name;
  if (server && !settings.server) model.adjustments = { server };
  const template = await pinTemplate(study, servedAs, listed.chatTemplate, earlier?.inputs[templateInput(name)]);
  return { model, chooses: false, ...template };
}
