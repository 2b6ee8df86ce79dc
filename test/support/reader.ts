import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { connect } from "../../server/protocol/index.js";
import { CLI } from "./cli.js";
import { startProcess } from "./processes.js";
import { tempFolder } from "./temp-folder.js";
import { field, tiledMap } from "./worlds.js";

export const blocksOf = (page) =>
  [...readFileSync(page, "utf8").matchAll(/^```(\w+)\n(.*?)^```/gms)].map(([, language, text]) => ({
    language,
    text,
    isProgram: language === "js" && text.startsWith("import"),
  }));

/** Does what a page says, in an empty folder in which this checkout stands for the installed package. */
export class Reader {
  folder = tempFolder({ "package.json": { name: "my-game" } });
  env = { ...process.env };
  /** What to put in place of the page's own addresses. */
  addresses = {};
  games = [];
  server;

  constructor() {
    const modules = path.join(this.folder, "node_modules");
    mkdirSync(modules);
    for (const name of readdirSync("node_modules"))
      symlinkSync(path.resolve("node_modules", name), path.join(modules, name));
    symlinkSync(path.resolve("."), path.join(modules, "populace"));
  }

  /** Resolves to all that the commands and programs printed. */
  async follow(blocks, { drawsMaps = false } = {}) {
    let printed = "";
    for (const { language, text, isProgram } of blocks) {
      const [, name] = /^(?:\/\/|#) (\S+\.(?:lpml|txt))\n/.exec(text) ?? [];
      if (name) this.write(name, text);
      const [, map] = /map: "(.*?)"/.exec(text) ?? [];
      if (map && drawsMaps) this.write(path.join(path.dirname(name), map), JSON.stringify(tiledMap(field(20))));
      if (isProgram) printed += this.runProgram(text);
      // test/package/ installs for real.
      if (language !== "sh" || text.startsWith("npm ")) continue;
      for (const line of text.trim().split("\n")) printed += (await this.type(line)) ?? "";
    }
    return printed;
  }

  async type(written) {
    const line = Object.entries(this.addresses).reduce((text, [from, to]) => text.replaceAll(from, to), written);
    const [, variable, value] = /^export (\w+)=(.*)/.exec(line) ?? [];
    const [, serving] = /^npx populace ((?:serve|cluster) .*)/.exec(line) ?? [];
    if (variable) this.env[variable] = value;
    else if (serving) await this.startServer(serving.split(" "));
    else if (line.startsWith("# Stop the server")) await this.stopServer();
    else return this.run(line.replace(/^npx /, ""));
  }

  run(line) {
    const script = `populace() { "${process.execPath}" "${CLI}" "$@"; }; ${line}`;
    const { stdout, stderr } = this.spawn("bash", ["-o", "pipefail", "-c", script]);
    assert.deepEqual([stderr, stdout.includes('"refused"')], ["", false], `${line}\n${stdout}${stderr}`);
    return stdout;
  }

  runProgram(text) {
    writeFileSync(path.join(this.folder, "game.mjs"), text);
    return this.spawn(process.execPath, ["game.mjs"]).stdout;
  }

  spawn(program, args) {
    const result = spawnSync(program, args, { cwd: this.folder, env: this.env, encoding: "utf8", timeout: 180_000 });
    assert.equal(result.status, 0, `${args.at(-1)}\n${result.stdout}${result.stderr}`);
    return result;
  }

  write(name, text) {
    const file = path.join(this.folder, "my-world", name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
  }

  copy(folders) {
    for (const [to, from] of Object.entries(folders)) cpSync(from, path.join(this.folder, to), { recursive: true });
  }

  /** Every guide has its reader open the game once it is served. */
  async startServer(args) {
    this.server = await startProcess([...args, "--port", "0"], { cwd: this.folder, env: this.env });
    this.addresses["http://127.0.0.1:2567"] = this.server.url;
    await this.play({ name: "ann" });
  }

  async play(request) {
    this.games.push(await connect(this.server.url, request));
    return this.games.at(-1);
  }

  /** Resolves once the running game shows an NPC of that name. */
  async sees(wanted) {
    const { room } = this.games[0];
    while (![...room.state.npcs.values()].some(({ name }) => name === wanted))
      await new Promise((resolve) => room.onStateChange.once(resolve));
  }

  async stopServer() {
    await Promise.all(this.games.splice(0).map((game) => game.leave()));
    await this.server?.stop();
  }
}
