// Mocha's settings for `npm run test:fast`: the tests that need no build, no socket and no other program.
const { availableParallelism } = require("node:os");

module.exports = {
  ...require("../.mocharc.cjs"),
  parallel: true,
  jobs: Math.min(availableParallelism(), 4),
  reporter: "dot",
  spec: "test/{sim,sources,loading,formats,aiml}/*.test.ts",
  // Long random play, and whatever has this tag in its title, take longer than all the rest and are left to `npm test`.
  ignore: "test/sim/*invariants.test.ts",
  fgrep: "@slow",
  invert: true,
};
