module.exports = {
  roots: ["<rootDir>/src"],
  testEnvironment: "<rootDir>/jest.environment.cjs",
  testTimeout: 120_000,
  transform: {
    // As CommonJS, `await import()` becomes `require()`, which jest runs without experimental flags.
    "\\.ts$": ["ts-jest", { tsconfig: { module: "commonjs", moduleResolution: "bundler" } }],
  },
};
