const { TestEnvironment } = require("jest-environment-node");

// A test sees only a copy of process.env, and ONNX Runtime reads the real one.
process.env.ORT_DISABLE_TELEMETRY = "1";

const TYPED_ARRAY = /^(Big)?(Float|Int|Uint)\d+Array$/;

/** Shares Node's typed arrays with the sandbox, so that those ONNX Runtime returns pass `instanceof`. */
module.exports = class SharedArraysEnvironment extends TestEnvironment {
  async setup() {
    await super.setup();
    for (const name of Object.getOwnPropertyNames(globalThis)) {
      if (TYPED_ARRAY.test(name)) this.global[name] = globalThis[name];
    }
  }
};
