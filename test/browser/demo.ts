import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, loadContent } from "../../server/index.js";
import { afterTest } from "../support/cleanup.js";
import { freePort } from "../support/services.js";
import { tempFolder } from "../support/temp-folder.js";
import { DEMO } from "../support/worlds.js";
import { usePages } from "./pages.js";

/** Gives each test of a suite a fresh server on its own copy of the demo. */
export function useDemo(suite) {
  const openPage = usePages(suite);
  let server;
  let url;
  let folder;
  const file = (name) => `${folder}/${name}`;
  const open = (path, options) => openPage(url + path, options);

  async function start(port, settings = {}) {
    const logger = { ...console, info() {} };
    server = createServer({ content: loadContent(folder), logger, ...settings });
    url = await server.listen(port);
  }

  /** On the same port and save. `meanwhile` runs while it is down. */
  async function restart(settings, meanwhile) {
    await server.close();
    await meanwhile?.();
    await start(Number(new URL(url).port), settings);
  }

  /** Starts the world afresh, with more keys in `world.lpml`. */
  function restartWith(keys) {
    const world = readFileSync(file("world.lpml"), "utf8").replace("{", `{ ${keys},`);
    return restart({ database: ":memory:" }, () => writeFileSync(file("world.lpml"), world));
  }

  async function join(name, options) {
    const player = await open(`/?name=${name}`, options);
    await player.page.locator(".tag.me").waitFor();
    return player;
  }

  async function signIn(name, password, options) {
    const player = await open("/", options);
    await player.signIn(name, password);
    await player.reads(".tag.me", name);
    return player;
  }

  beforeEach(async () => {
    afterTest(() => server?.close());
    folder = tempFolder();
    cpSync(DEMO, folder, { recursive: true, filter: (path) => !path.endsWith(".populace") });
    await start(await freePort());
  });

  const operatorPassword = () => readFileSync(file(".populace/operator-password"), "utf8").trim();
  return { open, join, signIn, restart, restartWith, file, operatorPassword, server: () => server, url: () => url };
}
