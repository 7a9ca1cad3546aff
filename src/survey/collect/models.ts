/** Which models a study asks, and where each is reached. */
import { z } from "zod";
import { checked, UserError } from "../../errors";
import { isCommit } from "../../model/checkpoint/hub";
import { DEFAULT_CHAT_MODEL } from "../../model/checkpoint/source";
import { addressOf } from "../../model/endpoint/address";
import { secretsIn } from "../../model/endpoint/secrets";
import {
  endpointSettingsSchema,
  serverSchema,
  type EndpointSettings,
  type Server,
} from "../../model/endpoint/settings";
import { isRun, readManifest, sameJson } from "../../runs/manifest";
import type { Study } from "../design/study";

type Environment = Record<string, string | undefined>;

/** Who answers. With no `baseUrl` it is the embedded model, and `name` is its checkpoint. */
export interface Endpoint {
  name?: string;
  baseUrl?: string;
  apiKey?: string;
  /** The kind of server, for a new run whose study names none. */
  server?: Server;
}

const setting = z
  .string()
  .optional()
  .transform((value) => value?.trim() || undefined);

const environmentSchema = z.object({
  LLM_NAME: setting,
  LLM_BASE_URL: setting,
  LLM_API_KEY: setting,
  LLM_SERVER: setting.pipe(serverSchema.optional()),
});

/** Reads `LLM_NAME`, `LLM_BASE_URL`, `LLM_API_KEY` and `LLM_SERVER`. An empty variable counts as unset. */
export function endpointFrom(environment: Environment): Endpoint {
  const set = checked(environmentSchema, { ...environment }, "The environment");
  return { name: set.LLM_NAME, baseUrl: set.LLM_BASE_URL, apiKey: set.LLM_API_KEY, server: set.LLM_SERVER };
}

export interface ModelChoice {
  /** For the models that have no address of their own. By default they are embedded. See `endpointFrom`. */
  endpoint?: Endpoint;
  /** Asks this model alone, in place of those that the study lists. */
  model?: string;
  /** Holds the keys that the study's models name. By default it is the process's. */
  environment?: Environment;
  out?: string;
}

export interface ListedModel extends Endpoint {
  /** In the run. */
  name: string;
  /** On its server. */
  servedAs: string;
  chatTemplate?: string;
  settings: EndpointSettings;
  /** The variable that holds its key, where the study names one. */
  apiKeyVariable?: string;
  /** It has an address of its own. */
  apart: boolean;
}

/** Who answers where nobody is named: the embedded model that the run in `out` was begun with, or else the default. */
export function unnamedModel(out?: string): string {
  const stored = out && isRun(out) ? readManifest(out).models : [];
  if (stored.length !== 1 || !stored[0].precision) return DEFAULT_CHAT_MODEL;
  const [{ name, revision = "" }] = stored;
  return isCommit(revision) ? `${name}@${revision}` : name;
}

type Entry = NonNullable<Study["settings"]["models"]>[number];

function entriesOf({ settings: { models } }: Study, { endpoint = {}, model, out }: ModelChoice): Entry[] {
  if (model) return [models?.find(({ name }) => name === model) ?? { name: model }];
  if (models) return models.filter((entry, place) => models.findIndex((each) => sameJson(each, entry)) === place);
  if (endpoint.baseUrl && !endpoint.name)
    throw new UserError('LLM_BASE_URL is set, but no model is named. Set LLM_NAME, or list "models" in the study.');
  return [{ name: endpoint.name ?? unnamedModel(out) }];
}

function listedModel(
  { settings }: Study,
  entry: Entry,
  { endpoint = {}, environment = process.env }: ModelChoice,
): ListedModel {
  const {
    name,
    servedAs = name,
    chatTemplate = settings.chatTemplate,
    apiKeyVariable,
    baseUrl = endpoint.baseUrl,
  } = entry;
  const own = checked(endpointSettingsSchema, { ...settings.endpoint, ...entry.endpoint }, `The endpoint of ${name}`);
  const listed = { name, servedAs, chatTemplate, settings: own, apiKeyVariable, apart: entry.baseUrl !== undefined };
  if (entry.baseUrl === "embedded") return listed;
  if (!baseUrl) {
    // Its name would otherwise be looked up on the hub.
    if (apiKeyVariable ?? entry.servedAs ?? entry.endpoint)
      throw new UserError(`The model ${name} has no address. Give it a "baseUrl", or set LLM_BASE_URL.`);
    return listed;
  }
  if (entry.baseUrl && !(URL.canParse(baseUrl) && /^https?:/i.test(baseUrl)))
    throw new UserError(`The "baseUrl" of ${name} must be an http:// or https:// address, or "embedded".`);
  const common = endpoint.baseUrl && addressOf(endpoint.baseUrl).base === addressOf(baseUrl).base ? endpoint : {};
  const apiKey = apiKeyVariable ? environment[apiKeyVariable]?.trim() : common.apiKey;
  return { ...listed, baseUrl, apiKey, server: common.server };
}

/**
 * The study's own models, or else the endpoint's, or else the `unnamedModel`, each with its address and settings.
 * A key goes only to the address that it was given for.
 */
export function listedModels(study: Study, choice: ModelChoice): ListedModel[] {
  const { extraBody = {} } = checked(endpointSettingsSchema, study.settings.endpoint, "The study's endpoint");
  const entries = entriesOf(study, choice);
  const models = entries.map((entry) => listedModel(study, entry, choice));
  const sharing = (study.settings.models ?? entries).filter(({ endpoint }) => !endpoint?.extraBody);
  const addresses = sharing.flatMap(({ baseUrl = choice.endpoint?.baseUrl }) =>
    URL.canParse(baseUrl ?? "") ? new URL(baseUrl!).origin : [],
  );
  if (new Set(addresses).size > 1 && secretsIn(extraBody).length > 0) {
    throw new UserError(
      `The study's "endpoint.extraBody" holds a credential, which would go to several servers. Move it to the "endpoint" of its model.`,
    );
  }
  return models;
}
