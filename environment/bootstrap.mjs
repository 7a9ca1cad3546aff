// Makes a checkout ready to run: installs and builds, each only if it is out of date. It needs nothing but Node, and
// writes to stderr alone. With --prepare npm has installed already: it is npm's step before packing, which npx repeats.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { makeImportsLazy } from "./lazy-imports.mjs";

const STAMP = "dist/.sources";
const MAIN = "dist/cli/main.js";
const SETTINGS = ["tsconfig.json", "tsconfig.build.json", "package-lock.json", "environment/lazy-imports.mjs"];
/** What each dashboard carries. In short lines, since saved notebooks hold it. */
const DASHBOARD_SCRIPT = {
  entryPoints: ["src/diffalign/dashboard/browser/main.ts"],
  outfile: "dist/diffalign/dashboard/bundle.js",
  bundle: true,
  minify: true,
  lineLimit: 120,
  target: "es2023",
};

function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

function read(file) {
  return existsSync(file) ? readFileSync(file, "utf8") : undefined;
}

function run(what, command, args, options) {
  console.error(`${what}…`);
  if (spawnSync(command, args, { stdio: ["inherit", 2, 2], ...options }).status !== 0) fail(`${what} failed.`);
}

function requireNode() {
  const least = JSON.parse(read("package.json")).engines.node.replace(">=", "");
  if (process.versions.node.localeCompare(least, "en", { numeric: true }) < 0) {
    fail(`Konkordanz needs Node ${least} or later, and this is ${process.versions.node}.`);
  }
}

/** npm lists what it has installed in a lockfile of its own, which it writes last. */
function install() {
  const wanted = Object.entries(JSON.parse(read("package-lock.json")).packages);
  const present = JSON.parse(read("node_modules/.package-lock.json") ?? "{}").packages;
  const satisfied = ([folder, { version, optional, devOptional }]) => {
    return folder === "" || (present[folder] ? present[folder].version === version : optional || devOptional);
  };
  if (present && wanted.every(satisfied)) return;
  const command = present ? "npm install --no-save" : "npm ci";
  run("Installing the packages", `${command} --include=dev --no-audit`, [], { shell: true });
}

/**
 * Our `overrides` do not hold in a user's project. There, each later `npm install` would find the bundled packages at
 * odds with what they ask for, and fetch what we replaced. So they are made to ask for what they have.
 */
function settleOverrides() {
  for (const [name, replaced] of Object.entries(JSON.parse(read("package.json")).overrides)) {
    const file = `node_modules/${name}/package.json`;
    const manifest = JSON.parse(read(file));
    const settled = JSON.stringify({ ...manifest, dependencies: { ...manifest.dependencies, ...replaced } }, null, 2);
    if (read(file) !== settled) writeFileSync(file, settled);
  }
}

/** An npm that does not know `allowScripts` runs ONNX Runtime's download, and drops the package if that fails. */
function restoreRuntime() {
  if (existsSync("node_modules/onnxruntime-node")) return;
  run("Installing ONNX Runtime", "npm install --no-save --ignore-scripts --include=dev --no-audit", [], {
    shell: true,
  });
}

async function build() {
  const sources = readdirSync("src", { recursive: true })
    .filter((file) => file.endsWith(".ts") && !file.endsWith(".test.ts") && !file.split(path.sep).includes("testing"))
    .map((file) => path.join("src", file));
  const hash = createHash("sha256");
  for (const file of [...sources.sort(), ...SETTINGS]) {
    hash.update(`${file}\0${read(file)}\0`);
  }
  const digest = hash.digest("hex");
  if (read(STAMP) === digest && existsSync(MAIN)) return;
  // Neither what a failed build writes nor a module that has moved may pass for the last good build.
  rmSync("dist", { recursive: true, force: true });
  // The `tsc` on the path is tslab's older one.
  run("Building", process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"]);
  makeImportsLazy("dist");
  // Not imported above, since it may have been installed only just now.
  const { buildSync } = await import("esbuild");
  buildSync(DASHBOARD_SCRIPT);
  chmodSync(MAIN, 0o755);
  writeFileSync(STAMP, digest);
  // A package leaves the kernel's snapshot out, since it fits only one Node. There the first kernel makes it.
  if (!preparing) await (await import("../dist/notebook/kernel/snapshot.js")).kernelArguments("headless");
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
requireNode();
const preparing = process.argv.includes("--prepare");
// ONNX Runtime's install step would download CUDA libraries, which the processor does not need.
process.env.ONNXRUNTIME_NODE_INSTALL ??= "skip";
if (!preparing) install();
restoreRuntime();
if (preparing) settleOverrides();
await build();
