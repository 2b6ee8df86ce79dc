import { once } from "node:events";
import { loadContent } from "../loading/load-content.js";
import { World } from "../sim/world.js";
import { importAdditions, type ModuleOption } from "./module.js";
import { readPlayFile } from "./play-file.js";
import { printWarnings } from "./warnings.js";

/** Output is written after this much game time, so that a slow reader never makes it pile up in memory. */
const SLICE_MS = 5000;

export async function simulate(
  dir: string,
  options: ModuleOption & { seconds: number; seed: string; play?: string },
): Promise<void> {
  const content = loadContent(dir, await importAdditions(options));
  printWarnings(content.warnings);
  const { terrain } = content.zones.get(content.world.startZone)!;
  const moves = options.play === undefined ? [] : readPlayFile(options.play, terrain);
  const end = options.seconds * 1000;

  if ((moves.at(-1)?.time ?? 0) > end)
    console.error(`warning: moves after ${options.seconds} seconds are not played. Raise --seconds.`);

  let output = "";
  const world = new World(content, options.seed, (event) => {
    output += `${JSON.stringify(event)}\n`;
  });
  const runTo = async (time: number) => {
    for (let reached = world.now; ; ) {
      reached = world.isAsleep ? time : Math.min(time, reached + SLICE_MS);
      world.advanceTo(reached);
      const lines = output;
      output = "";
      if (lines && !process.stdout.write(lines)) await once(process.stdout, "drain");
      if (reached === time) return;
    }
  };

  if (options.play === undefined) world.watch();
  for (const move of moves.filter(({ time }) => time <= end)) {
    await runTo(move.time);
    if (move.verb === "join") world.join(move.player, move);
    else if (move.verb === "leave") world.leave(move.player);
    else world.command(move.player, move.line);
  }
  await runTo(end);
}
