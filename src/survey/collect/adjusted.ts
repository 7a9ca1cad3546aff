/** What a run keeps, and tells, of the adjustments of its endpoints. */
import { checked } from "../../errors";
import type { ChatModel, ChatRequest } from "../../model/chat";
import { isEndpoint, type EndpointModel } from "../../model/endpoint/connect";
import { adjustmentsSchema, type Adjustments } from "../../model/endpoint/settings";
import type { CallRecord, Details } from "../records";
import type { Respondent } from "./respondent";
import type { Stored } from "./resume";

export const storedAdjustments = (stored?: unknown): Adjustments =>
  stored ? checked(adjustmentsSchema, stored, "The run's adjustments") : {};

const ifAny = (adjustments: Adjustments): Adjustments | undefined =>
  Object.keys(adjustments).length > 0 ? adjustments : undefined;

/** What a record says of all that is sent beside the messages. The adjustments are by default the present ones. */
export function sentFor(
  model: ChatModel,
  request: ChatRequest,
  adjustments?: Adjustments,
): Pick<CallRecord, "parameters" | "adjusted"> {
  if (!isEndpoint(model)) return { parameters: model.parameters(request) };
  return { parameters: model.parameters(request, adjustments), adjusted: ifAny(adjustments ?? model.adjustments) };
}

const endpointsOf = (respondents: Respondent[]): EndpointModel[] =>
  respondents.map(({ model }) => model).filter(isEndpoint);

/** A model that has answered goes on as it was asked then, whatever its address would suggest now. */
export function resumeAdjustments(respondents: Respondent[], stored: Stored, earlier?: Details): void {
  for (const model of endpointsOf(respondents)) {
    const { name } = model.identity;
    if (stored.models.has(name)) model.adjustments = storedAdjustments(earlier?.adjusted?.[name]);
  }
}

export const sendsTemperature = (model: EndpointModel): boolean =>
  "temperature" in model.parameters({ messages: [], temperature: 0, maxTokens: 1 });

/** The details with the present adjustments, and a caveat for each that changes what is measured. */
export function withAdjustments(details: Details, respondents: Respondent[]): Details {
  const models = endpointsOf(respondents);
  const entries = models
    .filter(({ adjustments }) => ifAny(adjustments))
    .map((model) => [model.identity.name, model.adjustments] as const);
  const caveats = models
    .filter((model) => !sendsTemperature(model))
    .map(({ identity }) => `${identity.name} is sent no temperature, and samples at its own in every condition.`);
  return {
    ...details,
    adjusted: entries.length > 0 ? Object.fromEntries(entries) : undefined,
    caveats: [...details.caveats, ...caveats],
  };
}

export function adjustmentNotices(respondents: Respondent[], thinkingTokens: number): string[] {
  return endpointsOf(respondents)
    .flatMap(({ identity: { name }, adjustments: { omit, provider, thinks } }) => [
      omit && `The server of ${name} refuses ${omit.join(", ")}, which its calls leave out.`,
      provider && `All calls of ${name} go to the provider ${provider}, which answered first.`,
      thinks && `${name} reasons without being asked to, so each reply may take ${thinkingTokens} tokens more.`,
    ])
    .filter((notice) => typeof notice === "string");
}
