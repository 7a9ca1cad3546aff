import { text } from "node:stream/consumers";
import { useProxy } from "../../files/testing/proxy";
import { connectEndpoint } from "./connect";

const proxy = useProxy(async (request, response) => {
  const content = `${JSON.parse(await text(request)).messages[0].content} ${request.headers.authorization!.length}`;
  response.end(JSON.stringify({ choices: [{ message: { role: "assistant", content }, finish_reason: "stop" }] }));
});

async function ask(baseUrl: string) {
  const model = connectEndpoint({ name: "toy", baseUrl, apiKey: "sk-secret", retries: 0 });
  const request = { messages: [{ role: "user" as const, content: "Grüezi" }], temperature: 0, maxTokens: 5 };
  return model.complete(request).finally(() => model.close());
}

test("an endpoint is asked through the proxy", async () => {
  process.env.HTTP_PROXY = `http://${proxy.host}`;
  expect((await ask("http://llm.invalid/v1")).text).toBe("Grüezi 16");
  expect(proxy.seen).toEqual(["POST http://llm.invalid/v1/chat/completions"]);
});

test("a proxy that refuses the tunnel is named as the cause", async () => {
  process.env.HTTPS_PROXY = `http://${proxy.host}`;
  await expect(ask("https://llm.invalid/v1")).rejects.toThrow(/Proxy response \(403\)/);
  expect(proxy.seen).toEqual(["CONNECT llm.invalid:443"]);
});
