import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { runProgram } from "../support/cleanup.js";
import { tempFolder } from "../support/temp-folder.js";

export const INSTALL_MS = 1_800_000;
export const manifest = JSON.parse(readFileSync("package.json", "utf8"));

/** As in a user's shell: none of the checkout's programs, and `npx` fetches nothing. */
export const env = {
  ...process.env,
  PATH: process.env.PATH.split(path.delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(path.delimiter),
  npm_config_yes: "false",
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_update_notifier: "false",
};

export const attempt = (cwd, program, ...args) => runProgram(program, args, { cwd, env });

/** Resolves to what it printed, if it succeeded. */
export async function run(cwd, ...command) {
  const { status, stdout, stderr } = await attempt(cwd, ...command);
  assert.equal(status, 0, `${command.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

export function write(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  }
}

/** Each install is slow, so it is made when first needed and shared by every test. */
export function shared(make) {
  let made;
  return () => {
    made ??= make();
    return made;
  };
}

/** A repository with one commit of the working tree, so that changes not yet committed are tested too. */
const repository = shared(async () => {
  const folder = tempFolder();
  const git = (...args) => run(".", "git", `--git-dir=${folder}`, "--work-tree=.", ...args);
  await run(folder, "git", "init", "--bare");
  await git("add", "--all");
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  await git(...author, "commit", "--no-verify", "--message=Snapshot");
  return folder;
});

/** Packing builds afresh, so it is done in a clone, which has the litter of a checkout in use. */
export const tarball = shared(async () => {
  const clone = tempFolder();
  await run(clone, "git", "clone", await repository(), ".");
  symlinkSync(realpathSync("node_modules"), path.join(clone, "node_modules"));
  write(clone, {
    "dist/server/removed-long-ago.js": "",
    "content/.populace/operator-password": "secret",
    "starter/.populace/save.db": "secret",
    "examples/host-game/node_modules/left/index.js": "",
  });
  await run(clone, "npm", "pack");
  return path.join(clone, `populace-${manifest.version}.tgz`);
});

async function project(dependencies) {
  const folder = tempFolder({ "package.json": { name: "my-game", private: true, type: "module", dependencies } });
  await run(folder, "npm", "install");
  return folder;
}

/** Has the tarball and nothing else, so a dependency that is not declared is missing. */
export const fromTarball = shared(async () => project({ populace: `file:${await tarball()}` }));

/** Has Populace from a git URL, beside the whole of Colyseus and the tools of a typical game. */
export const fromGit = shared(async () => {
  const { typescript, tsx, "@colyseus/testing": testing } = manifest.devDependencies;
  return project({
    populace: `git+file://${await repository()}`,
    colyseus: "^0.18.8",
    // The real one, which `colyseus` asks for, would be fetched from GitHub.
    "@colyseus/uwebsockets-transport": "npm:@colyseus/ws-transport@^0.18.4",
    "@colyseus/testing": testing,
    typescript,
    tsx,
  });
});

export async function assertOneColyseus(folder) {
  for (const name of ["@colyseus/core", "@colyseus/schema"]) {
    const copies = JSON.parse(await run(folder, "npm", "query", `[name="${name}"]`)).map(({ location }) => location);
    assert.deepEqual(copies, [`node_modules/${name}`]);
  }
}

export const isInstalled = (program) =>
  env.PATH.split(path.delimiter).some((folder) => existsSync(path.join(folder, program)));
