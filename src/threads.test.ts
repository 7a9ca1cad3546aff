import { spawnSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { packagePath } from "./files/folders";
import { scratchFile } from "./files/testing/scratch";

const dist = (file: string) => JSON.stringify(packagePath("dist", file));

/** Runs a program on the built library, where threads can load it. Its clock runs so fast that any work seems long. */
function printedBy(program: string) {
  const file = scratchFile(
    "program.cjs",
    `let now = 0; process.cpuUsage = () => ({ user: (now += 1e6) });\n${program}`,
  );
  const { stdout, stderr } = spawnSync(process.execPath, [file], { encoding: "utf8", maxBuffer: 2 ** 26 });
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

const withCores = availableParallelism() > 1 ? test : test.skip;

/** The first thread holds its third task until another thread has done one, or has failed. */
const squares = (inOthers: string) => `
  const { isMainThread } = require("node:worker_threads");
  exports.squares = function squares(begun) {
    const release = () => Atomics.notify(begun.fill(1), 0);
    return (task) => {
      if (isMainThread && task === 2) Atomics.wait(begun, 0, 0, 60000);
      if (!isMainThread && task > 3) release();
      if (!isMainThread) { ${inOthers} }
      return [task * task, isMainThread];
    };
  };
  const begun = new Int32Array(new SharedArrayBuffer(4));
  if (isMainThread)
    console.log(JSON.stringify([...require(${dist("threads.js")}).inThreads(__filename, exports.squares, begun, [0, 1, 2, 3, 4, 5])]));`;

withCores("results come in the order of the tasks, whichever thread did them", () => {
  const results = printedBy(squares(""));
  expect(results.map(([square]) => square)).toEqual([0, 1, 4, 9, 16, 25]);
  expect(results.some(([, inFirst]) => !inFirst)).toBe(true);
});

withCores("the task of a thread that fails is done by the first", () => {
  const results = printedBy(squares('release(); throw new Error("Out of memory.");'));
  expect(results).toEqual([0, 1, 4, 9, 16, 25].map((square) => [square, true]));
});

withCores("the error is that of the earliest task that fails, whichever thread met it", () => {
  const message = printedBy(`
    const { isMainThread } = require("node:worker_threads");
    exports.failing = function failing(begun) {
      return (task) => {
        if (isMainThread && task === 2) Atomics.wait(begun, 0, 0, 60000);
        if (!isMainThread) Atomics.notify(begun.fill(1), 0);
        if (task > 2) throw new Error("Task " + task);
      };
    };
    const [begun, tasks] = [new Int32Array(new SharedArrayBuffer(4)), [...Array(12).keys()]];
    try {
      if (isMainThread) [...require(${dist("threads.js")}).inThreads(__filename, exports.failing, begun, tasks)];
    } catch ({ message }) {
      console.log(JSON.stringify(message));
    }`);
  expect(message).toBe("Task 3");
});

withCores("where no thread can start, the first does all tasks", () => {
  const results = printedBy(`
    const { inThreads } = require(${dist("threads.js")});
    const noThreadTakes = (task) => task * task;
    console.log(JSON.stringify([...inThreads(__filename, (setup) => setup, noThreadTakes, [0, 1, 2, 3, 4, 5])]));`);
  expect(results).toEqual([0, 1, 4, 9, 16, 25]);
});

test("what a thread is given and gives back loses nothing of a run or of its comparisons", () => {
  const { whole, cloned } = printedBy(`
    const threads = require(${dist("threads.js")});
    const k = require(${dist("index.js")});
    const figures = () => {
      const survey = k.loadSurvey(${JSON.stringify(packagePath("results", "smollm3-3b"))});
      const conditions = survey.conditions.slice(0, 2);
      for (const { sample } of conditions) sample.scalings = new Map([...sample.keys()].map((id) => [id, "unordered"]));
      const answers = survey.conditions.map((each) => [each.asked, [...each.sample]]);
      return { answers, warnings: survey.warnings, comparisons: k.compareConditions({ ...survey, conditions }) };
    };
    threads.inThreads = (file, prepare, setup, tasks) => tasks.map(prepare(setup));
    const whole = figures();
    threads.inThreads = (file, prepare, setup, tasks) =>
      tasks.map((task) => structuredClone(require(file)[prepare.name](structuredClone(setup))(structuredClone(task))));
    console.log(JSON.stringify({ whole, cloned: figures() }));`);
  expect(cloned).toEqual(whole);
  expect(cloned.comparisons).toMatchObject([{ shift: null, questions: { measured: 75, scored: 0 } }]);
});
