const { readFileSync } = require("node:fs");

// In each list, a folder may import only those before it.
const server = ["formats", "sim", "protocol", "loading", "core", "store", "rooms", "host", "attach", "testing", "cli"];
const sim = ["core", "features", "api"];
const features = [
  ...readFileSync(`${__dirname}/server/sim/features/index.ts`, "utf8").matchAll(/^ {2}(\w+)Feature,$/gm),
].map(([, name]) => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`));

const oneWay = (root, folders) =>
  folders.map((folder, index) => ({
    name: `layer-${folder}`,
    severity: "error",
    from: { path: `^${root}/${folder}/` },
    to: { path: `^${root}/`, pathNot: `^${root}/(${folders.slice(0, index + 1).join("|")})/` },
  }));

module.exports = {
  forbidden: [
    ...oneWay("server", server),
    ...oneWay("server/sim", sim),
    // A feature imports only those above it in their list, and the script runtime, which defines its words.
    ...oneWay("server/sim/features", ["scripts", ...features.filter((name) => name !== "scripts")]).slice(1),
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
    {
      name: "sim-stands-alone",
      severity: "error",
      from: { path: "^server/sim/" },
      to: { pathNot: "^server/sim/|node_modules/(zod|easystarjs|flatqueue)/" },
    },
    {
      name: "core-needs-no-colyseus-database-or-http",
      severity: "error",
      from: { path: "^server/core/" },
      to: {
        reachable: true,
        path: "colyseus|^server/(protocol|store|rooms|host)/|node_modules/(kysely|libsql|pg|ioredis|express|ws)/|^(https?|http2|net)$",
      },
    },
    {
      name: "core-reaches-node-only-through-platform",
      severity: "error",
      from: { path: "^server/(formats|loading|core)/", pathNot: "^server/formats/platform\\.ts$" },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "protocol-runs-in-a-browser",
      severity: "error",
      from: { path: "^server/protocol/" },
      to: { pathNot: "^server/protocol/|node_modules/@colyseus/(sdk|schema)/", dependencyTypesNot: ["type-only"] },
    },
    {
      name: "the-game-and-the-editor-are-clients",
      severity: "error",
      from: { path: "^(client-demo|editor)/" },
      to: { path: "^server/", pathNot: "^server/protocol/" },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
