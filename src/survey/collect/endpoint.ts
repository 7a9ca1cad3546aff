import { z } from "zod";
import { checked } from "../../errors";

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
