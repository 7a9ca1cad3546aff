import js from "@eslint/js";
import globals from "globals";
import ts from "typescript-eslint";
import directions from "./environment/eslint-directions.mjs";

/**
 * The parts of each folder of src/, from the ground up: each may import those before it, so no two import each other.
 * "." stands for the folder's own files. Parts in one inner list never meet.
 */
const LAYERS = {
  "": [
    ".",
    "stats",
    "files",
    "runs",
    ["display", "model"],
    ["survey", "diffalign", "notebook"],
    "kinds.ts",
    "verify.ts",
    "cli",
  ],
  display: [".", "charts"],
  model: [".", "checkpoint", "graph", "tokenizer", ["encoder", "embedded", "endpoint"]],
  survey: [".", "design", "replies", "analysis", "answers", "checks", "collect", "rewrite"],
  "survey/answers": [".", "import"],
  "survey/checks": [".", "calibration"],
  diffalign: ["text", "encode", "method", "benchmark", "documents", "findings", "experiments", "dashboard"],
  "diffalign/documents": ["source.ts", ["by-key.ts", "page-number.ts", "plain.ts", "unspaced.ts"], "pdf", "."],
  "diffalign/findings": ["quantities", "."],
  "diffalign/experiments": [".", ["sweep", "geometry", "cost", "fit"]],
  "diffalign/dashboard": ["browser", "."],
  notebook: ["cells", "kernel", "report", "workspace"],
  cli: [".", "diff", ["survey", "rsd"], ["merge.ts", "reproduce.ts"]],
};

/** Analysis never calls a model. Other folders may import its types alone. */
const MAY_LOAD_A_MODEL = /^(model|cli|survey\/(collect|rewrite)|diffalign\/(encode|method|experiments))\//;

export default ts.config(
  { ignores: ["dist/", "reports/", ".jupyter/", ".venv/"] },
  js.configs.recommended,
  { files: ["**/*.{js,cjs,mjs}"], languageOptions: { globals: globals.node } },
  { files: ["src/notebook/report/assets/*.js"], languageOptions: { sourceType: "script" } },
  {
    files: ["**/*.ts"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  {
    files: ["src/**/*.ts"],
    // An index gathers all that lies below it, and so does the program's entry.
    ignores: ["**/*.test.ts", "**/testing/**", "**/index.ts", "src/cli/main.ts"],
    plugins: { konkordanz: { rules: { directions } } },
    rules: { "konkordanz/directions": ["error", { layers: LAYERS, mayLoadModel: MAY_LOAD_A_MODEL.source }] },
  },
  {
    files: ["src/**/*.ts"],
    ignores: ["src/notebook/kernel/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: "^tslab(/|$)", message: "Only the kernel touches tslab." }] },
      ],
    },
  },
  {
    files: ["**/*.test.ts", "**/testing/**/*.ts"],
    extends: [ts.configs.disableTypeChecked],
    rules: { "@typescript-eslint/explicit-function-return-type": "off" },
  },
);
