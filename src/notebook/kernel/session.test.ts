import { execFileSync } from "node:child_process";
import path from "node:path";
import { packagePath } from "../../files/folders";
import { scratchFile, testOnPosix } from "../../files/testing/scratch";

/** The first time that it loads, the user interrupts the cell. */
const SLOW = `if (!globalThis.interrupted) {
  globalThis.interrupted = true;
  process.kill(process.pid, "SIGINT");
  for (;;);
}
exports.value = 7;`;

const PROGRAM = `const write = (text) => fs.writeSync(1, text);
const { run } = require(${JSON.stringify(packagePath("dist", "notebook", "kernel", "session.js"))}).startSession({
  stream: (_, text) => write(text),
  error: () => write("failed\\n"),
});
const cell = 'console.log(require("./slow.cjs").value)';
run(cell, 1).then(() => run(cell, 2)).then(() => process.exit());`;

testOnPosix("a module that an interrupt left half loaded is loaded anew", () => {
  const cwd = path.dirname(scratchFile("slow.cjs", SLOW));
  expect(execFileSync(process.execPath, ["-e", PROGRAM], { cwd, encoding: "utf8" })).toBe("failed\n7\n");
});
