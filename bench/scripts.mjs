// A wandering crowd with and without scripts, among walking players. No sockets, whose cost would hide a difference.
import { loadContent } from "populace";
import { Character } from "../dist/server/sim/players.js";
import { Zone } from "../dist/server/sim/zone.js";
import { makeWorld, median, readFile, report, writeFiles } from "./harness.mjs";
import { seeded } from "./world.mjs";

const SIZE = 512;
const ROOM = 32;
const NPCS = 10_000;
const PLAYERS = 50;
const STEP_MS = 50;
/** Each player sets out this often, for a tile up to `STROLL` away. */
const WALK_MS = 5000;
const STROLL = 8;
const ROUNDS = 11;
const ROUND_SECONDS = 20;

const SCRIPTS = [
  { when: "speech", value: ["hello", "good day"], do: [{ say: "Hello." }] },
  { when: "player entry", do: [{ emote: "looks up." }] },
  { when: "entry", do: [{ emote: "sniffs the air." }] },
];

function writeCrowd(actions, hasRooms) {
  const dir = makeWorld({ size: SIZE, npcs: NPCS, players: PLAYERS });
  const side = SIZE / ROOM;
  const rooms = Array.from({ length: hasRooms ? side ** 2 : 0 }, (_, n) => [
    `room ${n}`,
    [(n % side) * ROOM, Math.floor(n / side) * ROOM, ROOM, ROOM],
  ]);
  const changes = { "zones/field/zone.lpml": { places: Object.fromEntries(rooms) }, "npcs/deer.lpml": { actions } };
  for (const [name, keys] of Object.entries(changes)) writeFiles(dir, { [name]: { ...readFile(dir, name), ...keys } });
  return dir;
}

/** Returns a function that runs a further round, and gives its CPU milliseconds and its scripts, each for a second. */
function stage(actions, hasRooms) {
  const zone = new Zone(loadContent(writeCrowd(actions, hasRooms)), "field", 1, new Map());
  const below = seeded(2);
  const near = (at) => Math.max(0, Math.min(SIZE - 1, at + below(2 * STROLL + 1) - STROLL));
  for (let index = 0; index < PLAYERS; index++) zone.enter(new Character(`p${index}`, "field"), 0);
  const players = [...zone.population.players.values()];
  let [now, runs] = [0, 0];
  zone.kernel.events.on("emoted", () => runs++);
  return () => {
    const start = process.cpuUsage();
    let walks = 0;
    runs = 0;
    for (const end = now + ROUND_SECONDS * 1000; now < end; ) {
      now += STEP_MS;
      zone.advanceTo(now);
      const player = players[(now % WALK_MS) / STEP_MS];
      if (player && zone.command(player.id, `goto ${near(player.x)} ${near(player.y)}`).ok) walks++;
    }
    const { user, system } = process.cpuUsage(start);
    if (walks < (PLAYERS * ROUND_SECONDS * 1000) / WALK_MS / 2) throw new Error("the players have stopped walking");
    return { cost: (user + system) / 1000 / ROUND_SECONDS, runs: runs / ROUND_SECONDS };
  };
}

function compare(hasRooms) {
  const stages = [stage(SCRIPTS, hasRooms), stage([], hasRooms)];
  const rounds = Array.from({ length: ROUNDS }, () => stages.map((run) => run()));
  const of = (index, key) => median(rounds.map((round) => round[index][key]));
  return { costs: [of(0, "cost"), of(1, "cost")], runs: Math.round(of(0, "runs")) };
}

export default async function scripts() {
  console.log(`${NPCS} NPCs with speech and entry scripts / without, in CPU ms a second`);
  report("in the open, where none is set off", ...compare(false).costs, { atMost: 1.2 });
  const { costs, runs } = compare(true);
  report(`across rooms, where ${runs} run in a second`, ...costs);
}
