/** Who writes and who reviews, and how each is reached. */
import { UserError, type Spelling } from "../../errors";
import type { ChatModel } from "../../model/chat";
import { DEFAULT_CHAT_MODEL, loadEmbeddedModel } from "../../model/embedded/load";
import { connectEndpoint } from "../../model/endpoint/connect";
import type { EndpointSettings } from "../../model/endpoint/settings";
import { isEmptyLog } from "../../runs/log";
import { manifestToResume } from "../../runs/manifest";
import { endpointFrom, type Endpoint } from "../collect/models";
import type { Listeners } from "../collect/respondent";
import { DEFAULT_DATE } from "../design/study-file";
import { sameModel } from "../model-name";
import { recordsFolder } from "../records";
import { REVIEWERS, REWRITE, ROLES, type Role } from "./records";

/** Three models, small enough to be in memory together. */
const EMBEDDED: Record<Role, string> = {
  writer: DEFAULT_CHAT_MODEL,
  reviewer1: "HuggingFaceTB/SmolLM2-360M-Instruct",
  reviewer2: "HuggingFaceTB/SmolLM2-135M-Instruct",
};

export interface RoleEndpoint extends Endpoint {
  name: string;
  /** Nobody named the model, so a run that has begun goes on with its own. */
  byDefault?: true;
  /** As under `endpoint:` in a study file. */
  settings?: EndpointSettings;
}

export type Roles = Record<Role, RoleEndpoint>;

const VARIABLES = ["NAME", "BASE_URL", "API_KEY"];

const prefixOf = (role: Role): string => `LLM_${role.toUpperCase()}_`;

/**
 * Reads `LLM_WRITER_NAME`, `LLM_REVIEWER1_BASE_URL`, `LLM_REVIEWER2_API_KEY` and their like. A role without its own
 * address uses `LLM_BASE_URL`, and only then `LLM_API_KEY` and `settings`: no key goes to a server that it is not for.
 * The address `embedded` runs the model in this process. Names that are given go before the environment's.
 */
export function rolesFrom(
  environment: Record<string, string | undefined>,
  { writer, reviewers }: { writer?: string; reviewers?: readonly string[] } = {},
  settings?: EndpointSettings,
): Roles {
  if (reviewers && reviewers.length !== 2)
    throw new UserError((spell) => `${spell("reviewers")} takes two models: FIRST,SECOND.`);
  const names = { writer, reviewer1: reviewers?.[0], reviewer2: reviewers?.[1] };
  const common = endpointFrom(environment);
  function endpointOf(role: Role): RoleEndpoint {
    const [name, baseUrl, apiKey] = VARIABLES.map((part) => environment[prefixOf(role) + part]);
    const own = endpointFrom({ LLM_NAME: names[role] ?? name, LLM_BASE_URL: baseUrl, LLM_API_KEY: apiKey });
    const address = own.baseUrl ?? common.baseUrl;
    const isCommon = address === common.baseUrl;
    const named = own.name ?? (role === "writer" && isCommon ? common.name : undefined);
    if (!address || address.toLowerCase() === "embedded")
      return named ? { name: named } : { name: EMBEDDED[role], byDefault: true };
    if (!named) {
      throw new UserError((spell) => {
        const setting = role === "writer" ? spell("writer") : spell("reviewers", "FIRST,SECOND");
        return `No model is named as ${role}. Give ${setting}, or set ${prefixOf(role)}NAME.`;
      });
    }
    if (!isCommon) return { name: named, baseUrl: address, apiKey: own.apiKey };
    return { name: named, baseUrl: address, apiKey: own.apiKey ?? common.apiKey, settings };
  }
  return { writer: endpointOf("writer"), reviewer1: endpointOf("reviewer1"), reviewer2: endpointOf("reviewer2") };
}

/**
 * The roles for the run in `out`, which must be three models. A run that has begun with fewer may go on, and none of its
 * variants is then accepted.
 */
export function rolesFor(given: Roles, out?: string): Roles {
  const earlier = out === undefined ? undefined : manifestToResume(out, REWRITE);
  const begun = earlier && !isEmptyLog(recordsFolder(out!)) ? earlier.models : [];
  const roles = { ...given };
  for (const [place, { name, precision }] of begun.entries())
    if (precision && given[ROLES[place]].byDefault) roles[ROLES[place]] = { name };
  if (ROLES.every((role, place) => roles[role].name.split("@")[0] === begun.at(place)?.name.split("@")[0]))
    return roles;
  const [first, second] = REVIEWERS.map((role) => roles[role].name);
  if (sameModel(first, second))
    throw new UserError(
      `The reviewers ${first} and ${second} are the same model, so their verdicts would not be independent. Name two models.`,
    );
  const itself = [first, second].find((name) => sameModel(name, roles.writer.name));
  if (!itself) return roles;
  throw new UserError(
    (spell) =>
      `The reviewer ${itself} is the writer's model, and would judge its own wordings. Name two others with ${spell("reviewers", "FIRST,SECOND")}.`,
  );
}

/** The endpoint client's advice names the common variables, and a role may have its own. */
export function blaming(role: Role, error: unknown): unknown {
  if (!(error instanceof UserError)) return error;
  return new UserError((spell) => {
    const forRole: Spelling = (setting, value) => {
      const part = VARIABLES.find((each) => setting === `LLM_${each}`);
      const common = spell(part === "NAME" && role !== "writer" ? "reviewers" : setting, value);
      return part ? `${common} or ${prefixOf(role)}${part}` : common;
    };
    return `${role}: ${error.advice(forRole)}`;
  });
}

/** Makes a role's model ready. An embedded one that another role has `opened` is shared. */
export async function openRole(
  role: Role,
  roles: Roles,
  opened: Partial<Record<Role, ChatModel>>,
  { onProgress, onNotice }: Listeners,
): Promise<ChatModel> {
  const { name, baseUrl, apiKey, settings } = roles[role];
  let told = false;
  const onRetry = ({ cause }: { cause: string }): void => {
    if (!told) onNotice?.(`Retrying the ${role}: ${cause}`);
    told = true;
  };
  try {
    if (baseUrl) {
      const model = connectEndpoint({ ...settings, name, baseUrl, apiKey, onRetry });
      // No call of a rewrite is compared with another, so each may adjust to the server.
      const leeway = { temperature: true, server: true };
      model.complete = async (request, signal) => (await model.tryOut(request, leeway, signal)).reply;
      return model;
    }
    const twin = ROLES.find((other) => opened[other] && !roles[other].baseUrl && roles[other].name === name);
    return (
      (twin && opened[twin]) ?? (await loadEmbeddedModel({ model: name, date: DEFAULT_DATE, onProgress, onNotice }))
    );
  } catch (error) {
    throw blaming(role, error);
  }
}
