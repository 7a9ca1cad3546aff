import { readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { start } from "./survey/testing/spawn";
import { describeWith, SWIFTSHADER } from "../notebook/testing/tools";
import { packagePath } from "../files/folders";
import { TINY } from "../model/testing/checkpoints";
import { largestDifference } from "../model/testing/reference";
import { useScratch } from "../model/testing/scratch";

const scratch = useScratch();
const folder = scratch.folder();
// The sentences differ in length, so that some are padded in one batch and some go into another.
writeFileSync(
  path.join(folder, "en.txt"),
  "The train leaves at noon. It is late. The ticket to the lake costs 40 francs, and children under six travel free.",
);
writeFileSync(path.join(folder, "de.txt"), "Der Zug fährt um zwölf Uhr. Die Fahrkarte zum See kostet 400 Franken.");

/** In a process of its own, since the Vulkan loader does not see jest's copy of the environment. */
function diff(model: string, flags: string, env: Record<string, string> = {}) {
  const words = ["diff", "en.txt", "de.txt", "--json", "--layer", "2", "--center", "--model", model];
  return start([process.execPath, packagePath("dist", "cli", "main.js"), ...words, ...flags.split(" ")], folder, env)
    .ended;
}

async function scores(...call: Parameters<typeof diff>): Promise<number[]> {
  const { stdout, stderr, status } = await diff(...call);
  if (status !== 0) throw new Error(stderr);
  const { a, b } = JSON.parse(stdout);
  return [...a, ...b].map(({ score }) => score);
}

describeWith(["swiftshader"], "WebGPU on a software driver", () => {
  const driver = { VK_DRIVER_FILES: SWIFTSHADER, LD_LIBRARY_PATH: path.dirname(SWIFTSHADER) };

  // A GPU keeps `q8` in blocks and the processor by rows, so it is held against float32.
  test.each([
    ["bert", "fp32", "fp32", 1e-4],
    ["deberta", "fp32", "fp32", 1e-4],
    ["omni", "fp32", "fp32", 1e-4],
    ["large", "q4", "q4", 1e-4],
    ["llama", "q8", "fp32", 0.02],
  ] as const)("%s in %s scores words as the processor does in %s", async (name, onGpu, onCpu, most) => {
    const found = await scores(TINY[name], `--device webgpu --precision ${onGpu}`, driver);
    const expected = await scores(TINY[name], `--precision ${onCpu}`);
    expect(Math.max(...expected) - Math.min(...expected)).toBeGreaterThan(0.1);
    expect(largestDifference(found, expected)).toBeLessThan(most);
  });

  test("two models run at once, as in the default method, and one outlives the other", async () => {
    const program = `(async () => {
      const { loadEncoder } = require(${JSON.stringify(packagePath("dist", "model"))});
      const load = () => loadEncoder({ model: process.argv[1], device: "webgpu", deepestLayer: 1 });
      const encode = async (encoder) => (await encoder.encode([[5, 6, 7]], [1]))[0][0].join();
      const both = await Promise.all([load(), load()]);
      const states = await Promise.all(Array.from({ length: 20 }, (_, i) => encode(both[i % 2])));
      const [held] = await Promise.all([encode(both[1]), both[0].close()]);
      console.log(new Set([...states, held, await encode(both[1])]).size, held.split(",").length / both[1].width);
    })()`;
    const { ended } = start([process.execPath, "-e", program, TINY.bert], folder, driver);
    expect(await ended).toMatchObject({ status: 0, stdout: "1 3\n" });
  });
});

(process.platform === "linux" ? test : test.skip).each([
  ["webgpu", /^error: The device webgpu is not available\. It needs a GPU with a Vulkan/m],
  ["cuda", /^error: The device cuda is not available\. It needs an NVIDIA GPU/m],
])("with no GPU, %s is refused before anything is converted", async (device, message) => {
  const cache = scratch.folder();
  const env = { VK_DRIVER_FILES: path.join(cache, "none.json"), CUDA_VISIBLE_DEVICES: "", KONKORDANZ_CACHE: cache };
  expect(await diff(TINY.bert, `--device ${device}`, env)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
  expect(readdirSync(cache)).toEqual([]);
});

test("CUDA's library is told to keep float32 in products, whatever the environment said", async () => {
  const program = `require(${JSON.stringify(packagePath("dist", "model", "encoder", "pool.js"))})
    .checkDevice("cuda").catch(() => {}).then(() => console.log(process.env.NVIDIA_TF32_OVERRIDE))`;
  const { ended } = start([process.execPath, "-e", program], folder, { NVIDIA_TF32_OVERRIDE: "1" });
  expect(await ended).toMatchObject({ status: 0, stdout: "0\n" });
});
