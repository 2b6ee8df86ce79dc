// This build, and the release that it is compared with.
import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { scratchFolder } from "./harness.mjs";

export const RELEASE = "51b0fca";
const ROOT = fileURLToPath(new URL("..", import.meta.url));

const buildIn = (root) => ({
  cli: join(root, "dist/server/cli/main.js"),
  demo: join(root, "content"),
  importClient: () => import(pathToFileURL(join(root, "dist/server/protocol/index.js"))),
});

export const thisBuild = buildIn(ROOT);

function buildRelease() {
  console.log(`  (building ${RELEASE}; RELEASED may name a folder where that has been done)`);
  const cwd = scratchFolder("release");
  const input = execFileSync("git", ["archive", RELEASE], { cwd: ROOT, maxBuffer: 2 ** 28 });
  execFileSync("tar", ["-x"], { cwd, input });
  // Installing builds it too.
  execFileSync("npm", ["ci", "--no-audit", "--no-fund"], { cwd });
  return cwd;
}

let release;

/** The first call may block for minutes, so make it before any server starts. */
export function releasedBuild() {
  release ??= buildIn(resolve(process.env.RELEASED ?? buildRelease()));
  return release;
}
