import { createRequire } from "node:module";
import path from "node:path";

/** A file or folder that ships in the package. It is looked for only when needed, since a bundle has none. */
export const packageFile = (name: string) =>
  path.join(path.dirname(createRequire(import.meta.url).resolve("populace/package.json")), name);
