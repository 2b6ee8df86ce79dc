// A parallel run takes this folder as one file, so that one process packs and installs for all of its tests.
import { readdirSync } from "node:fs";

for (const name of readdirSync("test/package").sort()) if (name.endsWith(".test.ts")) await import(`./${name}`);
