// Mocha's settings for `npm test`: every file, several at a time.
const { readdirSync } = require("node:fs");
const { availableParallelism } = require("node:os");

/** The slowest start first, so that the run does not end by waiting for one of them. Any others follow. */
const SLOWEST = [
  /^package\//,
  /^cluster\/(cluster|chaos)/,
  /^fuzz\/fuzz/,
  /^browser\/editor-story/,
  /^(docs|contributing|cleanup)\./,
  /^browser\//,
  /invariants|^sim\/routes/,
  /^(cluster|store|cli|editor|host)\//,
  /./,
];

const rank = (file) => SLOWEST.findIndex((pattern) => pattern.test(file));
const files = readdirSync(__dirname, { recursive: true }).filter((file) => /^(?!package\/).*\.test\.ts$/.test(file));

module.exports = {
  ...require("../.mocharc.cjs"),
  parallel: true,
  // Tests wait about as long as they work. Many more would starve the servers, whose leases run on real time.
  jobs: Math.min(2 * availableParallelism(), 8),
  spec: ["package/all.ts", ...files.sort()].sort((a, b) => rank(a) - rank(b)).map((file) => `test/${file}`),
};
