import { existsSync } from "node:fs";
import path from "node:path";
import { checked, UserError } from "../../errors";
import type { ChatModel } from "../../model/chat";
import { DEFAULT_CHAT_MODEL, loadEmbeddedModel } from "../../model/embedded/load";
import { connectEndpoint } from "../../model/endpoint/connect";
import { endpointSettingsSchema } from "../../model/endpoint/settings";
import type { OnProgress } from "../../progress";
import type { Study } from "../design/study";
import type { Endpoint } from "./endpoint";
import { pinTemplate, type PinnedTemplate } from "./pinned-template";

const MOST_RETRY_NOTICES = 5;

const NO_NOISE =
  "No noise: the embedded model decodes greedily and gives the same reply in every repetition. " +
  'Set "temperature" in the study to sample with seeds.';

/** A model, ready to be asked. */
export interface Respondent extends PinnedTemplate {
  model: ChatModel;
  /** It picks among the options, and does not write freely. */
  chooses: boolean;
}

export interface RespondentOptions {
  /** By default the embedded model answers. See `endpointFrom`. */
  endpoint?: Endpoint;
  onProgress?: OnProgress;
  /** Told of what the user should know while the run goes on. */
  onNotice?: (notice: string) => void;
}

interface ListedModel {
  name: string;
  chatTemplate?: string;
}

/** The study's own models, or else the endpoint's, or else the embedded default. Also checks the endpoint's settings. */
export function listedModels({ settings }: Study, endpoint: Endpoint = {}): ListedModel[] {
  checked(endpointSettingsSchema, settings.endpoint, "The study's endpoint");
  const fallback = endpoint.name ?? (endpoint.baseUrl ? undefined : DEFAULT_CHAT_MODEL);
  const models = settings.models ?? (fallback ? [{ name: fallback }] : []);
  if (models.length === 0)
    throw new UserError('LLM_BASE_URL is set, but no model is named. Set LLM_NAME, or list "models" in the study.');
  return [...new Map(models.map((model) => [model.name, { chatTemplate: settings.chatTemplate, ...model }])).values()];
}

async function embedded(
  { settings, folder }: Study,
  { name }: ListedModel,
  { onProgress }: RespondentOptions,
): Promise<Respondent> {
  const local = path.resolve(folder, name);
  const { date, temperature } = settings;
  const { precision, decoding } = settings.embedded;
  const model = await loadEmbeddedModel({ model: existsSync(local) ? local : name, precision, date, onProgress });
  return { model, chooses: decoding === "choose", caveats: temperature === 0 ? [NO_NOISE] : [] };
}

export async function openRespondent(
  study: Study,
  listed: ListedModel,
  options: RespondentOptions,
): Promise<Respondent> {
  const { baseUrl, apiKey } = options.endpoint ?? {};
  if (!baseUrl) return embedded(study, listed, options);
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
