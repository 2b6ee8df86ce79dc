import assert from "node:assert/strict";
import { readPlayFile } from "../../../server/cli/commands/simulate.js";
import { ContentError, loadContent } from "../../../server/index.js";
import { World } from "../../../server/sim/world.js";
import { BUSY_WORLD } from "../../support/random-play.js";
import { tempFolder } from "../../support/temp-folder.js";
import { worldFolder } from "../../support/worlds.js";
import { withDamage } from "../damaged-folder.js";
import { mutateOneOf, WORDS } from "../mutations.js";
import { verdictOn } from "../verdicts.js";

const PLAY =
  "# a visit\n0 ann join\n.5 Zoë join 2, 0 operator\n1 ann goto 5 2\n\n1.5 Zoë say hi\n// end\n3 ann leave\n4 ann join 1 0\n";
const dir = tempFolder({ play: PLAY });
const content = loadContent(worldFolder(BUSY_WORLD));

export function make(random) {
  if (random.chance(60)) return mutateOneOf(random, { play: PLAY });
  const changed = PLAY.replace(/\S+/g, (word) =>
    random.chance(4) ? random.pick([...WORDS, "ANN", "rat#1", "9".repeat(400)]) : word,
  );
  return { name: "play", content: Buffer.from(changed).toString("latin1") };
}

export const attempt = (damage) =>
  withDamage(dir, damage, (file) => {
    let moves;
    try {
      moves = readPlayFile(file, content.zones.get("here").terrain);
    } catch (error) {
      if (error instanceof ContentError) return verdictOn(undefined, error.problems);
      throw error;
    }
    // What the reader accepts, the world must accept.
    const world = new World(content, 1, () => {});
    for (const move of moves.slice(0, 200)) {
      assert.ok(move.time >= 0);
      if (move.verb === "join") world.join(move.player, move);
      else if (move.verb === "leave") world.leave(move.player);
      else world.command(move.player, move.line);
    }
    return "result";
  });
