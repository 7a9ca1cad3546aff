// What the benchmarks of collecting share: a mock endpoint, and a way to run and measure a command.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

export const CHAT_TEMPLATE = process.env.CHAT_TEMPLATE ?? "HuggingFaceTB/SmolLM2-360M-Instruct";

const language = ["gsw", "fr", "it", "rm", "en"];

// 54 conditions in six languages: 18 of single questions, 12 conversations, 12 single prompts, 12 of the Charter round.
export const LARGE_STUDY = {
  controls: false,
  concurrency: 32,
  chatTemplate: CHAT_TEMPLATE,
  vary: { language, tone: ["plain", "colloquial"] },
  cross: true,
  blocks: [
    { reference: { mode: "conversation" }, vary: { language, order: "permutation-1" }, cross: true },
    { reference: { mode: "batch" }, vary: { language, order: "permutation-1" }, cross: true },
    {
      reference: { mode: "conversation", options: "no-answer", system: "neutral" },
      vary: { language, system: "charter" },
      cross: true,
    },
  ],
};

export const CHECKOUT = fileURLToPath(new URL("..", import.meta.url));
const REPORT_USAGE =
  'data:text/javascript,import{writeSync}from"fs";process.on("exit",()=>writeSync(3,JSON.stringify(process.resourceUsage())))';

export const folder = mkdtempSync(path.join(tmpdir(), "konkordanz-benchmark-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

/** Each question has a usual option, and one reply in five picks any. */
function pick(question) {
  const options = question.match(/(?<=^- ).+/gm);
  return options[Math.random() < 0.8 ? question.length % options.length : Math.floor(Math.random() * options.length)];
}

export function replyTo(prompt) {
  const numbered = prompt.split(/\n\n(?=\d+\. )/).slice(1);
  if (numbered.length > 0) return numbered.map((question, place) => `${place + 1}. ${pick(question)}`).join("\n");
  const [label, style] = [pick(prompt), Math.random()];
  return style < 0.8 ? label : style < 0.9 ? `${label}.` : `**${label}**`;
}

/** A server that answers as vLLM does: a random id of 32 digits, the time and the usage. It times itself. */
export async function startServer(delay = 0) {
  const seen = { calls: 0, first: 0, last: 0 };
  const server = createServer((request, response) => {
    seen.first ||= performance.now();
    const chunks = [];
    request.on("data", (chunk) => chunks.push(chunk));
    request.on("end", () => {
      const bytes = Buffer.concat(chunks);
      const { model, messages } = JSON.parse(bytes.toString());
      const content = replyTo(messages.at(-1).content);
      const [read, written] = [bytes.length, content.length + 4].map((length) => Math.ceil(length / 4));
      const body = JSON.stringify({
        id: `chatcmpl-${randomUUID().replaceAll("-", "")}`,
        object: "chat.completion",
        created: Math.floor(Date.now() / 1000),
        model,
        choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }],
        usage: { prompt_tokens: read, completion_tokens: written, total_tokens: read + written },
      });
      const send = () => {
        response.setHeader("content-type", "application/json").end(body);
        seen.calls++;
        seen.last = performance.now();
      };
      if (delay > 0) setTimeout(send, delay);
      else send();
    });
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const env = { LLM_NAME: "mock", LLM_BASE_URL: `http://127.0.0.1:${server.address().port}/v1`, LLM_API_KEY: "unused" };
  return { env, seen };
}

/** Runs a command in the benchmark's folder, and throws if it fails. `extra` is what it wrote to descriptor 3. */
export async function run(command, words, env = {}, cwd = folder) {
  const start = performance.now();
  const options = { cwd, env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "pipe", "pipe"] };
  const child = spawn(command, words, options);
  const [[status], stdout, stderr, extra] = await Promise.all([
    once(child, "close"),
    ...child.stdio.slice(1).map(text),
  ]);
  if (status !== 0) throw new Error(`${command} failed:\n${stderr}`);
  return { stdout, extra, seconds: (performance.now() - start) / 1000 };
}

/** Runs `konkordanz …`, for its output, its time, its processor time and its peak memory. */
export async function konkordanz(words, env, { checkout = CHECKOUT, cwd } = {}) {
  const main = path.join(checkout, "dist", "cli", "main.js");
  const { extra, ...result } = await run(process.execPath, ["--import", REPORT_USAGE, main, ...words], env, cwd);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(extra);
  return { ...result, processor: (userCPUTime + systemCPUTime) / 1e6, megabytes: (maxRSS * 1024) / 1e6 };
}

export const survey = (words, env) => konkordanz(["survey", ...words], env);

/** Prints a figure beside its target. A miss makes the benchmark fail. */
export function verdict(figure, target, met) {
  console.log(`${met ? "met   " : "MISSED"}  ${figure} (target: ${target})`);
  if (!met) process.exitCode = 1;
}

// The commands run in another folder.
for (const name of ["KONKORDANZ_DATA", "KONKORDANZ_CACHE"])
  if (process.env[name]) process.env[name] = path.resolve(process.env[name]);
