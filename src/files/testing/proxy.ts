import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";

/** A proxy that answers for every host itself, and refuses tunnels. Each test begins with no proxy in its environment. */
export function useProxy(answer: RequestListener) {
  const proxy = { host: "", seen: [] as string[] };
  const note = ({ method, url, headers }: IncomingMessage) =>
    proxy.seen.push(`${method} ${url} ${headers["proxy-authorization"] ?? ""}`.trim());
  const server = createServer(answer).on("request", note);
  server.on("connect", (request, socket) => (note(request), socket.end("HTTP/1.1 403 Forbidden\r\n\r\n")));
  beforeAll(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    proxy.host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  });
  beforeEach(() => {
    proxy.seen = [];
    for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) delete process.env[name];
  });
  afterAll(() => server.close().closeAllConnections());
  return proxy;
}
