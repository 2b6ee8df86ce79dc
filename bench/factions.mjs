// A wandering crowd with and without factions, among walking players. No sockets, whose cost would hide a difference.
import { makeWorld, readFile, report, writeFiles } from "./harness.mjs";
import { compareStages, stage } from "./stage.mjs";

const WORLD = { size: 362, npcs: 5000, players: 50 };
const FACTIONS = 20;

/** The crowd is of twenty kinds either way, mixed over the whole map. */
function writeCrowd(hasFactions) {
  const dir = makeWorld(WORLD);
  const [deer, zone] = ["npcs/deer.lpml", "zones/field/zone.lpml"].map((name) => readFile(dir, name));
  const spawns = zone.spawns.map((spawn, index) => ({ ...spawn, npc: `kind${index % FACTIONS}` }));
  writeFiles(dir, { "zones/field/zone.lpml": { ...zone, spawns } });
  for (let index = 0; index < FACTIONS; index++) {
    const opinions = { [`side${(index + 1) % FACTIONS}`]: 3500, [`side${(index + 2) % FACTIONS}`]: -1000 };
    writeFiles(dir, {
      [`factions/side${index}.lpml`]: { opinions },
      [`npcs/kind${index}.lpml`]: hasFactions ? { ...deer, faction: `side${index}` } : deer,
    });
  }
  return dir;
}

export default async function factions() {
  console.log(`${WORLD.npcs} NPCs of ${FACTIONS} peaceful factions / of none, in CPU ms a second`);
  const { costs } = compareStages([true, false].map((hasFactions) => stage(writeCrowd(hasFactions), WORLD)));
  report(`among ${WORLD.players} walking players`, ...costs, { atMost: 1.2 });
}
