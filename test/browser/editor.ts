import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { createServer, loadContent } from "../../server/index.js";
import { afterTest } from "../support/cleanup.js";
import { tempFolder } from "../support/temp-folder.js";
import { usePages } from "./pages.js";

const DESK = { viewport: { width: 1440, height: 900 } };
const DAY_MS = 86_400_000;

/**
 * Gives each test of a suite a fresh server on its own copy of a `world` of this repository.
 * `prepare` may change the copy before it is loaded. Other options go to `createServer`.
 */
export function useEditor(suite, { world = "content", words = [], prepare = (_folder) => {}, ...settings } = {}) {
  const openPage = usePages(suite);
  let server;
  let url;
  let folder;
  let builders = 0;
  const file = (name) => `${folder}/${name}`;
  const open = (path, options = {}) => openPage(url + path, options);

  /** Opens the editor as a new builder, at a `place` such as `{ file, tab }` or `{ screen }`, by their titles. */
  async function edit(place = {}, options = {}) {
    const account = await server.accounts.create(`Builder${++builders}`, "", { role: "builder" });
    const { token } = await server.accounts.signIn(account, DAY_MS);
    const origins = [{ origin: url, localStorage: [{ name: "populace-editor-token", value: token }] }];
    const storageState = { cookies: [], origins };
    return open(`/editor/#${new URLSearchParams(place)}`, { ...DESK, storageState, ...options });
  }

  async function join(name, options = {}) {
    const player = await open(`/?name=${name}`, options);
    await player.page.locator(".tag.me").waitFor();
    return player;
  }

  beforeEach(async () => {
    afterTest(() => server?.close());
    folder = tempFolder();
    const source = fileURLToPath(new URL(`../../${world}`, import.meta.url));
    cpSync(source, folder, { recursive: true, filter: (path) => !path.endsWith(".populace") });
    prepare(folder);
    const logger = { ...console, info() {} };
    server = createServer({ content: loadContent(folder, { words }), logger, ...settings });
    url = await server.listen(0);
  });

  const read = (name) => readFileSync(file(name), "utf8");
  const write = (name, text) => writeFileSync(file(name), text);
  return { edit, join, open, file, read, write, server: () => server, url: () => url };
}
