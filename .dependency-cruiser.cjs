// In each list, a folder may import only those before it.
const server = ["formats", "sim", "protocol", "loading", "store", "rooms", "host", "attach", "testing", "cli"];
const sim = [
  "kernel",
  "space",
  "body",
  "items",
  "combat",
  "society",
  "talk",
  "mind",
  "people",
  "crime",
  "commands",
  "scripts",
];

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
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
    {
      name: "sim-stands-alone",
      severity: "error",
      from: { path: "^server/sim/" },
      to: { pathNot: "^server/sim/|node_modules/(zod|easystarjs|flatqueue)/" },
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
