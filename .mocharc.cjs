module.exports = {
  // Without the second option, mocha requires the tests, and they get a second, CommonJS copy of Colyseus.
  "node-option": ["import=tsx", "no-experimental-require-module"],
  timeout: 20_000,
  "forbid-only": true,
};
