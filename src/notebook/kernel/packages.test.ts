import { execFileSync } from "node:child_process";
import { packagePath } from "../../files/folders";
import { useScratch } from "../../model/testing/scratch";

const scratch = useScratch();

const PROGRAM = `require(${JSON.stringify(packagePath("dist", "notebook", "kernel", "packages.js"))}).providePackages({});
const dfd = require("danfojs-node");
const loaded = () => ["mathjs", "xlsx", "request"].filter((name) =>
  Object.keys(require.cache).some((file) => file.split(path.sep).join("/").includes("/node_modules/" + name + "/")));
const before = loaded();
const server = http.createServer((_, response) => response.end("a\\n1\\n2\\n9")).listen(0, "127.0.0.1", async () => {
  const frame = await dfd.readCSV("http://127.0.0.1:" + server.address().port + "/a.csv");
  dfd.toExcel(frame, { filePath: "a.xlsx" });
  console.log(JSON.stringify([before, frame.a.median(), fs.existsSync("a.xlsx"), loaded()]));
  process.exit();
});`;

test("what danfojs seldom needs is loaded when it is used, and works", () => {
  const options = { cwd: scratch.folder(), encoding: "utf8", env: { ...process.env, NO_PROXY: "*" } } as const;
  const printed = execFileSync(process.execPath, ["-e", PROGRAM], options);
  expect(JSON.parse(printed)).toEqual([[], 2, true, ["mathjs", "xlsx", "request"]]);
});
