import { statSync } from "node:fs";
import { readText } from "../store/text";
import { endpointFrom, type Endpoint } from "../survey/collect/endpoint";

/** The endpoint that the environment and `.env` name. */
export function endpointHere(): Endpoint {
  const endpoint = endpointFrom(process.env);
  // dotenv finds nothing in the UTF-16 that PowerShell writes, and another model would answer.
  if (!endpoint.baseUrl && statSync(".env", { throwIfNoEntry: false })?.isFile()) readText(".env");
  return endpoint;
}
