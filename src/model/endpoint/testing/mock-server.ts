/** A chat-completions server on loopback, for tests. */
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Message } from "../../chat";

export interface MockBody {
  model: string;
  messages: Message[];
  [field: string]: unknown;
}

export interface MockResponse {
  status?: number;
  headers?: Record<string, string>;
  /** Sent as it is if a string, otherwise as JSON. Left out, it is a completion made of the next three fields. */
  body?: unknown;
  text?: string | null;
  finishReason?: string | null;
  /** Further fields of the completion's message, such as `reasoning`. */
  message?: Record<string, unknown>;
  /** In milliseconds. */
  delay?: number;
  /** Cuts the connection: `true` before the response, `"midway"` in the middle of its body. */
  drop?: boolean | "midway";
}

/** `call` counts the requests from 0. */
export type MockHandler = (body: MockBody, call: number) => string | MockResponse | Promise<string | MockResponse>;

export interface MockServer {
  /** The base URL, ending in `/v1`. */
  url: string;
  /** `time` is that of `performance.now()`. */
  requests: { path: string; headers: IncomingHttpHeaders; body: MockBody; time: number }[];
  /** How many connections clients have opened. */
  connections: number;
  close(): Promise<void>;
}

/** With `record: false` the requests are not kept, as a benchmark needs. */
export async function startMockServer(handler: MockHandler, { record = true } = {}): Promise<MockServer> {
  let calls = 0;
  const server = createServer((request, response) => {
    const chunks: Buffer[] = [];
    request.on("data", (chunk: Buffer) => chunks.push(chunk));
    request.on("end", async () => {
      const path = request.url ?? "";
      if (request.method !== "POST" || path.split("?")[0] !== "/v1/chat/completions") {
        return send(response, { status: 404, body: { detail: "Not Found" } });
      }
      try {
        const body = JSON.parse(Buffer.concat(chunks).toString());
        const call = calls++;
        if (record) mock.requests.push({ path, headers: request.headers, body, time: performance.now() });
        const given = await handler(body, call);
        const reply = typeof given === "string" ? { text: given } : given;
        const whole = { body: completion(body, `mock-${port}-${call}`, reply), ...reply };
        if (reply.delay) setTimeout(send, reply.delay, response, whole).unref();
        else send(response, whole);
      } catch (error) {
        send(response, { status: 400, body: { error: { message: `The mock's handler threw ${error}` } } });
      }
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  server.on("connection", () => mock.connections++);

  const mock: MockServer = {
    url: `http://127.0.0.1:${port}/v1`,
    requests: [],
    connections: 0,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
  return mock;
}

function completion(body: MockBody, id: string, { text = "", finishReason = "stop", message }: MockResponse) {
  const prompt = body.messages.reduce((sum, { content }) => sum + 4 + Math.ceil(content.length / 4), 0);
  const written = Math.ceil((text?.length ?? 0) / 4);
  return {
    id,
    object: "chat.completion",
    created: Math.floor(Date.now() / 1000),
    model: body.model,
    choices: [{ index: 0, message: { role: "assistant", content: text, ...message }, finish_reason: finishReason }],
    usage: { prompt_tokens: prompt, completion_tokens: written, total_tokens: prompt + written },
  };
}

function send(response: ServerResponse, { status = 200, headers, body, drop }: MockResponse): void {
  if (drop === true) return void response.destroy();
  const bytes = Buffer.from(typeof body === "string" ? body : JSON.stringify(body));
  response.writeHead(status, { "content-type": "application/json", "content-length": bytes.length, ...headers });
  if (drop) response.write(bytes.subarray(0, bytes.length >> 1), () => response.destroy());
  else response.end(bytes);
}
