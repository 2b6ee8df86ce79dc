import { createRequire } from "node:module";

// Modules that use Colyseus and are loaded only when needed. In a CommonJS game, tsx rewrites every module as CommonJS.
// An `import()` would then load a second Colyseus, whose matchmaker knows no rooms.

const isCommonJs = typeof require === "function";

export const late =
  <Module>(specifier: string, importIt: () => Promise<Module>) =>
  async (): Promise<Module> =>
    isCommonJs ? createRequire(import.meta.url)(specifier) : importIt();

export const importCluster = late("./cluster.js", () => import("./cluster.js"));
export const importMonitor = late("@colyseus/monitor", () => import("@colyseus/monitor"));
