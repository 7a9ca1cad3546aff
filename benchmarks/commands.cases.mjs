// What commands.mjs times. A case gives a command's words, some of them promised. `cell` is the same work in a notebook.
import * as input from "./commands.inputs.mjs";

const MODEL = ["--model", input.TINY_BERT];
const quoted = async (path) => JSON.stringify(await path);
const run = ({ times, maker }) => input.largeRun(10 * times, maker);
const models = ({ times, maker }) =>
  input.collected(`models-${times}`, { models: ["a", "b"], repetitions: 2 * times }, maker);
const sheet = ({ times }) => ["survey", "sheet", input.questionnaire(times), "--language", "de", "--from", "en"];
const predict = ({ times }) => ["rsd", "predict", input.gold(times), ...MODEL];
const output = async (name, words) => input.output(name, await Promise.all(words));

const onRun = (name, call, flags = []) => ({
  name: `survey ${name}`,
  words: (at) => ["survey", name, run(at), ...flags],
  cell: call && (async (at) => `const result = k.${call}(k.loadSurvey(${await quoted(run(at))}));`),
});

const onGold = (name, ending = "") => ({
  name: `rsd ${name}`,
  words: ({ times, out }) => ["rsd", name, input.gold(times), ...MODEL, "--out", out + ending],
});

const start = (words) => ({ name: `start ${words}`, words: () => words.split(" "), once: true, repeats: 5, target: 3 });

export const CASES = [
  ...["--version", "--help", "report --help", "survey compare --help", "survey run --help", "diff --help"].map(start),
  { name: "verify frozen", words: () => ["verify"], once: true, inCheckout: true, target: 3 },
  {
    name: "report --frozen",
    words: ({ out }) => ["report", "--frozen", "--out", out],
    once: true,
    inCheckout: true,
    target: 4,
  },
  { name: "init", words: ({ out }) => ["init", out], once: true },
  { name: "start of a kernel", cell: () => "const result = 1;", once: true },
  {
    name: "verify run",
    words: (at) => ["verify", run(at)],
    cell: async (at) => `const result = k.verifyRun(${await quoted(run(at))});`,
  },
  { ...onRun("compare", "compareConditions", ["--json"]), target: 5 },
  onRun("summary", "summariseConditions"),
  onRun("check", "checkFindings"),
  onRun("reliability", "reliabilityByModel"),
  onRun("answers"),
  onRun("calls", undefined, ["--where", "language=fr,mode=single"]),
  onRun("plan", undefined, ["--effect", "5"]),
  { name: "survey models", words: (at) => ["survey", "models", models(at)] },
  { name: "survey freeze", words: (at) => ["survey", "freeze", models(at)] },
  {
    name: "survey rescore",
    words: (at) => ["survey", "rescore", models(at), "--study", models(at).then((path) => `${path}.yaml`)],
  },
  {
    name: "survey calibrate",
    words: (at) => ["survey", "calibrate", models(at), "--trials", at.times, "--out", at.out],
  },
  {
    name: "survey run",
    words: ({ times, out }) => [
      "survey",
      "run",
      input.study(`study-${times}`, { repetitions: 4 * times }),
      "--simulated",
      "--out",
      out,
    ],
  },
  {
    name: "reproduce",
    words: ({ times, out }) => ["reproduce", "--no-benchmark", "--repetitions", times, "--out", out],
  },
  {
    name: "merge",
    words: ({ times, maker, out }) => {
      const shard = (n) =>
        input.collected(`shard-${times}-${n}`, { repetitions: 4 * times }, maker, ["--shard", `${n}/2`]);
      return ["merge", shard(1), shard(2), "--out", out];
    },
  },
  { name: "survey import", words: ({ times, out }) => ["survey", "import", input.answersTable(times), "--out", out] },
  {
    name: "survey parse",
    words: ({ times }) => ["survey", "parse", input.replies(times)],
  },
  { name: "survey questionnaire", words: ({ times }) => ["survey", "questionnaire", input.questionnaire(times)] },
  { name: "survey sheet", words: (at) => [...sheet(at), "--out", `${at.out}.csv`] },
  {
    name: "survey settle",
    words: (at) => [
      "survey",
      "settle",
      output(`sheet-${at.times}.csv`, sheet(at)).then(input.accepted),
      "--questionnaire",
      input.questionnaire(at.times),
      "--out",
      `${at.out}.csv`,
    ],
  },
  {
    name: "diff of two texts",
    words: ({ times }) => ["diff", input.longText("en", times), input.longText("de", times), ...MODEL],
    cell: async ({ times }) => {
      const [a, b] = await Promise.all(["en", "de"].map((language) => quoted(input.longText(language, times))));
      return `const encoder = await k.loadEncoder({ model: ${JSON.stringify(input.TINY_BERT)} });
        const result = await k.diffAlign(encoder, await k.readDocument(${a}), await k.readDocument(${b}));
        await encoder.close();`;
    },
  },
  {
    name: "diff of two sites",
    words: ({ times, out }) => [
      "diff",
      input.site("en", times),
      input.site("de", times),
      ...MODEL,
      "--html",
      `${out}.html`,
    ],
  },
  ...["predict", "evaluate", "fit", "sweep", "geometry", "cost"].map((name) => onGold(name)),
  onGold("dashboard", ".html"),
  {
    name: "rsd score",
    words: (at) => ["rsd", "score", input.gold(at.times), output(`predicted-${at.times}_`, predict(at))],
  },
];
