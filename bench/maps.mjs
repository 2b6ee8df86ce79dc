// Crowds on maps that people drew for other games, with walking players. Skipped without ../shared/data/tiled.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { CLI, makeWorld, readFile, writeFiles } from "./harness.mjs";
import { byClicks } from "./play.mjs";
import { compare, SEED } from "./side-by-side.mjs";
import { seeded } from "./world.mjs";

const DATA = fileURLToPath(new URL("../../shared/data/tiled", import.meta.url));
const MAPS = [
  ["Tuxemon's town", "phaser-blog", "tuxemon-town.tmx", { npcs: 60, players: 10 }],
  ["Excalibur's city", "excalibur", "example/formats/example-city-zstd.tmx", { npcs: 900, players: 40 }],
];

/** Populace reads the map as it is. The baseline gets its blocked tiles. */
function worldOn(game, file, { npcs, players }) {
  const inspected = execFileSync(process.execPath, [CLI, "inspect", join(DATA, game, file)], { maxBuffer: 2 ** 26 });
  const { width, height, blocked } = JSON.parse(inspected);
  const data = new Array(width * height).fill(0);
  for (const [x, y] of blocked) data[y * width + x] = 1;
  const free = data.flatMap((wall, tile) => (wall ? [] : [[tile % width, Math.floor(tile / width)]]));
  const below = seeded(SEED);
  const take = (count) => Array.from({ length: count }, () => free.splice(below(free.length), 1)[0]);
  const [dir, ownDir] = [0, 1].map(() => makeWorld({ size: 4, npcs: 1, players: 1 }));
  const spawns = take(npcs).map((at) => ({ npc: "deer", at }));
  const zone = { ...readFile(dir, "zones/field/zone.lpml"), spawns, start: take(players) };
  const map = { width, height, layers: [{ name: "collisions", data }] };
  writeFiles(dir, { "zones/field/zone.lpml": zone, "zones/field/map.tmj": map });
  rmSync(join(ownDir, "zones/field/map.tmj"));
  cpSync(join(DATA, game), join(ownDir, "zones/field", game), { recursive: true });
  writeFiles(ownDir, { "zones/field/zone.lpml": { ...zone, map: `${game}/${file}` } });
  return { dir, ownDir, play: byClicks };
}

export default async function maps() {
  if (!existsSync(DATA)) return console.log("Real maps: skipped, as ../shared/data/tiled is absent");
  for (const [name, game, file, crowd] of MAPS)
    await compare(`${name}, ${crowd.npcs} NPCs, ${crowd.players} walking`, worldOn(game, file, crowd), {
      cpu: 0.5,
      bytes: 0.6,
    });
}
