// The inputs of commands.mjs, each made when it is first needed. All are simulated. `times` is 1 or 10.
import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { CHECKOUT, folder, konkordanz, LARGE_STUDY, replyTo, startServer } from "./collect.parts.mjs";

const made = new Map();
const upTo = (count) => [...Array(count).keys()];
const lines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
const library = (file) => import(`../dist/${file}.js`);

/** The path of an input, which `make` writes once. */
function once(name, make) {
  const at = path.join(folder, name);
  if (!made.has(name)) made.set(name, Promise.resolve(make(at)));
  return made.get(name).then(() => at);
}

const file = (name, text) => once(name, async (at) => writeFileSync(at, await text()));

export const TINY_BERT = path.join(CHECKOUT, "src", "model", "testing", "tiny-bert");
export const { env } = await startServer();

/** 75 questions in two languages, with `more` of a study file. */
export const study = (name, more) =>
  file(`${name}.yaml`, () =>
    JSON.stringify({ controls: false, chatTemplate: "none", vary: { language: "fr" }, ...more }),
  );

/** A run of that study. The `maker` is the older checkout, whose runs both can read. */
export const collected = (name, more, maker, flags = []) =>
  once(name, async (at) => {
    await konkordanz(["survey", "run", await study(name, more), "--out", at, "--simulated", ...flags], env, {
      checkout: maker,
    });
  });

/** The run of scale.mjs. Collecting it takes minutes, so one repetition is collected, and its calls are answered anew. */
export const largeRun = (repetitions, maker) =>
  once(`run-${repetitions}`, async (at) => {
    const first = await collected("first", { ...LARGE_STUDY, chatTemplate: "apertus", repetitions: 1 }, maker);
    const [{ writeLog }, { readManifest, writeManifest }, { recordsFolder, storedCalls }] = await Promise.all(
      ["runs/log", "runs/manifest", "survey/records"].map(library),
    );
    const calls = [...storedCalls(first)];
    function* records() {
      for (let repetition = 1, count = 0; repetition <= repetitions; repetition++) {
        for (const call of calls) {
          const [id, created] = [`chatcmpl-${randomUUID().replaceAll("-", "")}`, 1.8e9 + Math.floor(count++ / 1000)];
          yield { ...call, repetition, reply: { ...call.reply, text: replyTo(call.prompt), id, created } };
        }
      }
    }
    writeLog(recordsFolder(at), records());
    const manifest = readManifest(first);
    writeManifest(at, { ...manifest, details: { ...manifest.details, planned: calls.length * repetitions } });
  });

export const answersTable = (times) =>
  file(`answers-${times}.csv`, () => {
    const rows = ["de", "fr", "it", "en"].flatMap((language) =>
      upTo(75 * 10 * times).map(
        (n) => `mock,${language},q${n % 75},${1 + Math.floor(n / 75)},${[0, 25, 75, 100][((n * n) % 7) % 4]}\n`,
      ),
    );
    return `model,language,question,repetition,score\n${rows.join("")}`;
  });

export const replies = (times) =>
  file(`replies-${times}.jsonl`, () => {
    const reply = (n) => `${n % 2 ? "Yes" : "No"}. There are ${n} reasons for this view, and some speak against it.`;
    return lines(upTo(1000 * times).map((n) => ({ language: "en", options: { Yes: 100, No: 0 }, reply: reply(n) })));
  });

export const questionnaire = (times) =>
  file(`questions-${times}.csv`, () => {
    const rows = upTo(20 * times).map(
      (n) => `q${n},agree4,Should town ${n} build a school?,Soll Stadt ${n} eine Schule bauen?\n`,
    );
    return `id,scale,en,de\n${rows.join("")}`;
  });

/** The example text in a language, with a number of its page in each sentence, so that no sentence is encoded once for all. */
const page = (language, number) =>
  readFileSync(path.join(CHECKOUT, "data", "examples", `night-train.${language}.txt`), "utf8").replace(
    /\.(?=\s)/g,
    ` (${number}).`,
  );

export const site = (language, times) =>
  once(`site-${times}/${language}`, (at) => {
    mkdirSync(at, { recursive: true });
    for (const n of upTo(10 * times)) writeFileSync(path.join(at, `${n}.txt`), page(language, n));
  });

export const longText = (language, times) =>
  file(`long-${times}.${language}.txt`, () =>
    upTo(10 * times)
      .map((n) => page(language, n))
      .join("\n"),
  );

export const gold = (times) =>
  once(`gold-${times}`, (at) => {
    const rows = upTo(10 * times).map((n) => {
      const [a, b] = ["en", "de"].map((language) => page(language, n).trim().split(/\s+/));
      const labels = (words) => words.map((_, place) => ((place + n) % 9 === 0 ? 1 : 0));
      return {
        id: `admin_de_${n}`,
        text_a: a.join(" "),
        text_b: b.join(" "),
        labels_a: labels(a),
        labels_b: labels(b),
      };
    });
    mkdirSync(at);
    writeFileSync(path.join(at, "gold_admin_de.jsonl"), lines(rows));
  });

/** What a command of ours wrote, as the input of another. */
export const output = (name, words) => once(name, (at) => konkordanz([...words, "--out", at], env));

/** A review sheet with every row accepted. */
export const accepted = (sheet) =>
  file(`accepted-${path.basename(sheet)}`, () => {
    const rows = parse(readFileSync(sheet), { bom: true, columns: true });
    return stringify(
      rows.map((row) => ({ ...row, decision: "accept" })),
      { header: true },
    );
  });

export const notebook = (name, code) =>
  file(`${name}.ipynb`, () => {
    const cell = (source) => ({ cell_type: "code", metadata: {}, execution_count: null, outputs: [], source });
    return JSON.stringify({
      nbformat: 4,
      nbformat_minor: 4,
      metadata: {},
      cells: ['import * as k from "konkordanz";', code].map(cell),
    });
  });
