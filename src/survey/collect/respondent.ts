import { existsSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { checked, UserError } from "../../errors";
import type { ChatModel } from "../../model/chat";
import { isCommit } from "../../model/checkpoint/hub";
import { DEFAULT_CHAT_MODEL, loadEmbeddedModel } from "../../model/embedded/load";
import { connectEndpoint } from "../../model/endpoint/connect";
import { endpointSettingsSchema } from "../../model/endpoint/settings";
import type { OnProgress } from "../../progress";
import { isRun, readManifest } from "../../runs/manifest";
import { temperatureOf, type Study } from "../design/study";
import { pinTemplate, type PinnedTemplate } from "./pinned-template";

/** Who answers. With no `baseUrl` it is the embedded model, and `name` is its checkpoint. */
export interface Endpoint {
  name?: string;
  baseUrl?: string;
  apiKey?: string;
}

const setting = z
  .string()
  .optional()
  .transform((value) => value?.trim() || undefined);

const environmentSchema = z.object({ LLM_NAME: setting, LLM_BASE_URL: setting, LLM_API_KEY: setting });

/** Reads `LLM_NAME`, `LLM_BASE_URL` and `LLM_API_KEY`. An empty variable counts as unset. */
export function endpointFrom(environment: Record<string, string | undefined>): Endpoint {
  const { LLM_NAME, LLM_BASE_URL, LLM_API_KEY } = checked(environmentSchema, { ...environment }, "The environment");
  return { name: LLM_NAME, baseUrl: LLM_BASE_URL, apiKey: LLM_API_KEY };
}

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

interface ListedModel {
  name: string;
  chatTemplate?: string;
}

/** Who answers where nobody is named: the embedded model that the run in `out` was begun with, or else the default. */
export function unnamedModel(out?: string): string {
  const stored = out && isRun(out) ? readManifest(out).models : [];
  if (stored.length !== 1 || !stored[0].precision) return DEFAULT_CHAT_MODEL;
  const [{ name, revision = "" }] = stored;
  return isCommit(revision) ? `${name}@${revision}` : name;
}

/** The study's own models, or else the endpoint's, or else the `unnamedModel`. Also checks the endpoint's settings. */
export function listedModels({ settings }: Study, endpoint: Endpoint = {}, out?: string): ListedModel[] {
  checked(endpointSettingsSchema, settings.endpoint, "The study's endpoint");
  const fallback = endpoint.name ?? (endpoint.baseUrl ? undefined : unnamedModel(out));
  const models = settings.models ?? (fallback ? [{ name: fallback }] : []);
  if (models.length === 0)
    throw new UserError('LLM_BASE_URL is set, but no model is named. Set LLM_NAME, or list "models" in the study.');
  return [...new Map(models.map((model) => [model.name, { chatTemplate: settings.chatTemplate, ...model }])).values()];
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
  { onProgress, onNotice }: Listeners,
): Promise<Respondent> {
  const { date, embedded } = study.settings;
  const local = path.resolve(study.folder, name);
  const isFolder = existsSync(local);
  const { precision, decoding } = embedded;
  const loaded = await loadEmbeddedModel({ model: isFolder ? local : name, precision, date, onProgress, onNotice });
  // Under the name that the study gives it, a folder can move and a published run shows no home directory.
  const model = isFolder && !known.includes(local) ? renamed(loaded, name) : loaded;
  return { model, chooses: decoding === "choose", remembers: true, caveats: embeddedCaveats(study) };
}

/** `known` are the names of the models that the run has already. */
export async function openRespondent(
  study: Study,
  listed: ListedModel,
  options: Listeners & { endpoint?: Endpoint },
  known: string[] = [],
): Promise<Respondent> {
  const { baseUrl, apiKey } = options.endpoint ?? {};
  if (!baseUrl) return embedded(study, listed.name, known, options);
  const settings = endpointSettingsSchema.parse(study.settings.endpoint);
  const told = new Set<string>();
  const onRetry = ({ cause }: { cause: string }): void => {
    if (told.has(cause) || told.size >= MOST_RETRY_NOTICES) return;
    told.add(cause);
    options.onNotice?.(`Retrying: ${cause}`);
  };
  const model = connectEndpoint({ ...settings, name: listed.name, baseUrl, apiKey, onRetry });
  return { model, chooses: false, ...(await pinTemplate(study, listed.name, listed.chatTemplate)) };
}
