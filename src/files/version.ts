import { readFileSync } from "node:fs";
import { packagePath } from "./folders";

export function productVersion(): string {
  return (JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as { version: string }).version;
}
