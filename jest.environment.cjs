const v8 = require("node:v8");
const vm = require("node:vm");
const { TestEnvironment } = require("jest-environment-node");

// A test sees only a copy of process.env, and ONNX Runtime reads the real one.
process.env.ORT_DISABLE_TELEMETRY = "1";

// Each test file loads its modules anew, and Node 20 would optimise them all again. Later ones lack the flag.
if (process.versions.node.startsWith("20.")) v8.setFlagsFromString("--interrupt-budget=1000000");

const TYPED_ARRAY = /^(Big)?(Float|Int|Uint)\d+Array$/;
const { createContext } = vm;

module.exports = class extends TestEnvironment {
  constructor(...parts) {
    // In jest's own sandbox each read of a global goes through a proxy, which makes loops many times slower.
    vm.createContext = () => createContext(vm.constants.DONT_CONTEXTIFY);
    super(...parts);
    vm.createContext = createContext;
    // So that the arrays that ONNX Runtime returns pass `instanceof`.
    for (const name of Object.getOwnPropertyNames(globalThis)) {
      if (TYPED_ARRAY.test(name)) this.global[name] = globalThis[name];
    }
  }
};
