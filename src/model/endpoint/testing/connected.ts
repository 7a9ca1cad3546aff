import type { ChatRequest } from "../../chat";
import { connectEndpoint, type EndpointOptions } from "../connect";
import { startMockServer, type MockHandler, type MockResponse } from "./mock-server";

export const REQUEST: ChatRequest = { messages: [{ role: "user", content: "Trains?" }], temperature: 0, maxTokens: 16 };

const open: { close(): Promise<void> }[] = [];

/** A client and its mock. A list of responses is played in order, and its last one from then on. */
export async function connected(
  script: MockHandler | (string | MockResponse)[],
  options: Partial<EndpointOptions> = {},
) {
  const mock = await startMockServer(Array.isArray(script) ? (_, call) => script[call] ?? script.at(-1) : script);
  const retries: Parameters<NonNullable<EndpointOptions["onRetry"]>>[0][] = [];
  const model = connectEndpoint({
    name: "apertus",
    baseUrl: mock.url,
    onRetry: (retry) => retries.push(retry),
    ...options,
  });
  open.push(model, mock);
  const ask = (request: Partial<ChatRequest> = {}, signal?: AbortSignal) =>
    model.complete({ ...REQUEST, ...request }, signal);
  return { mock, model, retries, ask };
}

export async function closeAll(): Promise<void> {
  await Promise.all(open.splice(0).map((each) => each.close()));
}

export function failure(status: number, error: unknown, headers?: Record<string, string>): MockResponse {
  return { status, headers, body: { error } };
}

/** Spares a test the wait before a retry. */
export const AT_ONCE = { "retry-after": "0" };
