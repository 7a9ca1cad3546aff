// A step of the build. Loading is most of a short command's time, so each named import loads when it is first used.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

/** A named or default import, as the compiler writes it. The code after it only ever reads the variable's properties. */
const IMPORT = /^(?:const|var) (\w+_\d+) = (require\("[^"]+"\)|__importDefault\(require\("[^"]+"\)\));$/gm;

/** The first read puts the module in the stand-in's place, so later ones cost nothing. */
const STAND_IN = "let $1 = new Proxy({}, { get: (_, name) => ($1 = $2)[name] });";

/** The kernel changes other packages as they load, so its order must stay. */
const EAGER = path.join("notebook", "kernel");

export function makeImportsLazy(folder) {
  for (const name of readdirSync(folder, { recursive: true })) {
    if (!name.endsWith(".js") || name.startsWith(EAGER)) continue;
    const file = path.join(folder, name);
    writeFileSync(file, readFileSync(file, "utf8").replace(IMPORT, STAND_IN));
  }
}
