import { existsSync } from "node:fs";
import { onFullDisk, scratch, testOnPosix } from "../files/testing/scratch";
import { jsonOf, printable } from "./output";
import { start, SURVEY } from "./survey/testing/spawn";

const STEERING = "Sì\x1b[2J\x9b2J\u202eon\r";

test("text cannot steer the terminal, and JSON keeps it to the letter", () => {
  expect(printable(`${STEERING}\n\t`)).toBe("Sì\uFFFD[2J\uFFFD2J\uFFFDon\uFFFD\n\t");
  expect(printable(jsonOf([STEERING], 2))).toBe(jsonOf([STEERING], 2));
  expect(JSON.parse(jsonOf(STEERING))).toBe(STEERING);
});

const into = (file: string, ...words: string[]) => ["sh", "-c", `exec "$@" > ${file}`, "sh", ...SURVEY, ...words];
const FULL = { status: 1, stderr: "error: The output is incomplete: the disk is full.\n" };

testOnPosix("output that a full disk cuts short, or refuses, gives one line and exit 1", async () => {
  expect(await start(onFullDisk(1, into("q.csv", "questionnaire")), scratch()).ended).toMatchObject(FULL);
  if (existsSync("/dev/full")) expect(await start(into("/dev/full", "--help"), scratch()).ended).toMatchObject(FULL);
});

testOnPosix("a reader that leaves early hides no failure that comes after", async () => {
  const program = `
    const { guardOutput, write } = require(${JSON.stringify(SURVEY[1].replace("main.js", "output.js"))});
    guardOutput();
    write("x".repeat(1e6)).then(() => setImmediate(() => (console.log("more"), (process.exitCode = 3))));`;
  const { child, ended } = start([process.execPath, "-e", program], scratch());
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 3, stderr: "" });
});
