module.exports = {
  // Without the second option, mocha requires the tests, and they get a second, CommonJS copy of Colyseus.
  "node-option": ["import=tsx", "no-experimental-require-module"],
  require: `${__dirname}/test/support/hooks.ts`,
  // It tells a hang from a busy machine, and is no measure of speed.
  timeout: 180_000,
  "forbid-only": true,
};
