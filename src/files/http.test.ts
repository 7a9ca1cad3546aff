import { fetchPatiently, proxiedRoute } from "./http";
import { useProxy } from "./testing/proxy";

const waits: Record<string, string>[] = [];
const proxy = useProxy((_, response) => {
  const wait = waits.shift();
  response.writeHead(wait ? 429 : 200, wait).end("hello");
});

test("a download goes through the proxy, with its password, also where that has no scheme", async () => {
  process.env.http_proxy = `me:secret@${proxy.host}`;
  expect(await (await fetchPatiently("http://hub.invalid/file", {})).text()).toBe("hello");
  expect(proxy.seen).toEqual([`GET http://hub.invalid/file Basic ${btoa("me:secret")}`]);
});

test("a secure download asks HTTPS_PROXY for a tunnel, and fails if it gets none", async () => {
  process.env.HTTPS_PROXY = `http://${proxy.host}`;
  await expect(fetchPatiently("https://hub.invalid/file", {})).rejects.toThrow();
  expect(proxy.seen).toEqual(["CONNECT hub.invalid:443"]);
  expect(proxiedRoute("http://hub.invalid")).toBeUndefined();
});

test("this machine and the hosts in NO_PROXY are reached directly", async () => {
  process.env.HTTP_PROXY = `http://${proxy.host}`;
  await (await fetchPatiently(`http://${proxy.host}/own`, {})).text();
  process.env.NO_PROXY = "elsewhere.invalid, 127.0.0.1";
  const route = proxiedRoute("http://hub.invalid")!;
  await (await route.fetch(`http://${proxy.host}/listed`)).text();
  route.close();
  expect(proxy.seen).toEqual(["GET /own", "GET /listed"]);
});

test("a proxy that cannot be used is refused without its password", () => {
  process.env.HTTPS_PROXY = "ftp://me:secret@proxy.invalid";
  expect(() => proxiedRoute("https://hub.invalid")).toThrow(/^HTTPS_PROXY must be an address(?!.*secret)/);
});

test.each([
  [200, 3, [{ "retry-after": "0" }, { ratelimit: '"resolvers";r=0;t=0' }]],
  [429, 6, new Array(6).fill({ "retry-after": "0" })],
  [429, 1, [{ "retry-after": "3600" }]],
])("a 429 is tried again as the server asks, within bounds: %i after %i tries", async (status, tries, asked) => {
  waits.push(...asked);
  const response = await fetchPatiently(`http://${proxy.host}/file`, {});
  await response.text();
  expect([response.status, proxy.seen.length]).toEqual([status, tries]);
});
