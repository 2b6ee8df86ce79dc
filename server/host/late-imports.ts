import { createRequire } from "node:module";

// What uses Colyseus and is loaded only when needed. For a CommonJS game tsx rewrites every module as CommonJS, and an
// `import()` from there would load a second Colyseus, with a matchmaker that knows no rooms.

const isCommonJs = typeof require === "function";

const late =
  <Module>(specifier: string, importIt: () => Promise<Module>) =>
  async (): Promise<Module> =>
    isCommonJs ? createRequire(import.meta.url)(specifier) : importIt();

export const importCluster = late("./cluster.js", () => import("./cluster.js"));
export const importMonitor = late("@colyseus/monitor", () => import("@colyseus/monitor"));
export const importTesting = late("@colyseus/testing", () => import("@colyseus/testing"));
