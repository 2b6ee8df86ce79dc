import { createServer, loadContent } from "../../server/index.js";
import { afterTest } from "../support/cleanup.js";
import { field, worldFolder } from "../support/worlds.js";
import { usePages } from "./pages.js";

/** The size of a tile of these worlds in the usual window. */
export const TILE = 64;

/** Serves a world that a test describes, as `worldFolder` takes it. The player starts at (15, 15) of a field. */
export function useSmallWorld(suite) {
  const openPage = usePages(suite);
  let server;
  let url;
  const open = (path, options) => openPage(url + path, options);

  async function serve(plan, settings = {}) {
    const content = loadContent(worldFolder({ rows: field(30), start: [[15, 15]], ...plan }));
    server = createServer({ content, logger: { ...console, info() {} }, database: ":memory:", ...settings });
    url = await server.listen(0);
    return server;
  }

  async function join(name, options) {
    const player = await open(`/?name=${name}`, options);
    await player.page.locator(".tag.me").waitFor();
    return player;
  }

  beforeEach(() => afterTest(() => server?.close()));
  return { serve, open, join };
}
