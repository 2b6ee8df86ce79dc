import { createRequire } from "node:module";
import path from "node:path";

const root = path.dirname(createRequire(import.meta.url).resolve("populace/package.json"));

/** A file or folder that ships in the package. */
export const packageFile = (name: string) => path.join(root, name);
