import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { createServer, loadContent } from "../../server/index.js";
import { afterTest } from "../support/cleanup.js";
import { tempFolder } from "../support/temp-folder.js";

/** Asks `/api/editor`, and gives the status and the body. A `body` makes it a POST. */
export async function ask(url, route, { token, body, headers } = {}) {
  const response = await fetch(`${url}/api/editor${route}`, {
    method: body ? "POST" : "GET",
    headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }), ...headers },
    body: body && JSON.stringify(body),
  });
  const isJson = response.headers.get("content-type")?.includes("json");
  return { status: response.status, body: await (isJson ? response.json() : response.text()) };
}

/** The text of every file of a folder, by name. */
export const snapshot = (dir) =>
  Object.fromEntries(
    readdirSync(dir, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => path.join(entry.parentPath, entry.name))
      .map((file) => [path.relative(dir, file), readFileSync(file, "utf8")]),
  );

/** Call inside `describe`. Returns a function that serves a folder, and signs the operator in to its editor. */
export function useEditor() {
  let server;
  const stop = async () => {
    await server?.close();
    server = undefined;
  };
  beforeEach(() => afterTest(stop));
  return async (dir, { additions, ...options } = {}) => {
    await stop();
    const log = [];
    const keep = (line) => log.push(line);
    const logger = { debug() {}, trace() {}, info: keep, warn: keep, error: keep };
    server = createServer({
      content: loadContent(dir, additions),
      data: tempFolder(),
      watch: false,
      logger,
      ...options,
    });
    const url = await server.listen(0);
    const key = (await server.editorLink("operator")).split("=")[1];
    const { token } = (await ask(url, "/sign-in", { body: { key } })).body;
    const get = async (route, query) => (await ask(url, `${route}?${new URLSearchParams(query)}`, { token })).body;
    const post = (route, body) => ask(url, route, { token, body });
    return {
      ...{ server, url, token, log, get, post },
      read: (file) => readFileSync(path.join(dir, file), "utf8"),
      /** Sends a file with some keys changed, as a form does. */
      async edit(route, file, keys) {
        const { text, version, value } = await get("/file", { file });
        return post(route, { file, text, version, value: { ...value, ...keys } });
      },
    };
  };
}
