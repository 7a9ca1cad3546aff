const { availableParallelism } = require("node:os");

module.exports = {
  roots: ["<rootDir>/src"],
  testEnvironment: "<rootDir>/jest.environment.cjs",
  testEnvironmentOptions: { globalsCleanup: "off" },
  testTimeout: 120_000,
  // Jest would leave a core unused, which on two cores is half of them.
  maxWorkers: Math.min(8, availableParallelism()),
  transform: {
    // It only strips the types. As CommonJS, `await import()` becomes `require()`, which needs no experimental flags.
    "\\.ts$|p-map.+\\.js$": "@sucrase/jest-plugin",
  },
  // p-map is an ES module, which Node can require and jest cannot.
  transformIgnorePatterns: ["node_modules.(?!p-map)"],
};
