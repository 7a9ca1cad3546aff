const { availableParallelism } = require("node:os");

module.exports = {
  roots: ["<rootDir>/src"],
  testEnvironment: "<rootDir>/jest.environment.cjs",
  testTimeout: 120_000,
  // Jest would leave a core unused, which on two cores is half of them.
  maxWorkers: Math.min(8, availableParallelism()),
  // In the sandbox each read of a global goes through a proxy, which makes numeric loops many times slower.
  sandboxInjectedGlobals: [
    ...["Math", "Number", "Infinity", "Array", "Object", "String", "JSON", "Map", "Set"],
    ...["Float32Array", "Float64Array", "Int32Array", "Uint32Array", "Uint8Array"],
  ],
  transform: {
    // As CommonJS, `await import()` becomes `require()`, which jest runs without experimental flags.
    "\\.ts$|p-map.+\\.js$": [
      "ts-jest",
      { tsconfig: { module: "commonjs", moduleResolution: "bundler", allowJs: true } },
    ],
  },
  // p-map is an ES module, which Node can require and jest cannot.
  transformIgnorePatterns: ["node_modules.(?!p-map)"],
};
