// A wandering crowd with and without scripts, among walking players. No sockets, whose cost would hide a difference.
import { makeWorld, readFile, report, writeFiles } from "./harness.mjs";
import { compareStages, stage } from "./stage.mjs";

const SIZE = 512;
const ROOM = 32;
const NPCS = 10_000;
const PLAYERS = 50;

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

const compare = (hasRooms) =>
  compareStages([SCRIPTS, []].map((actions) => stage(writeCrowd(actions, hasRooms), { size: SIZE, players: PLAYERS })));

export default async function scripts() {
  console.log(`${NPCS} NPCs with speech and entry scripts / without, in CPU ms a second`);
  report("in the open, where none is set off", ...compare(false).costs, { atMost: 1.2 });
  const { costs, runs } = compare(true);
  report(`across rooms, where ${runs} run in a second`, ...costs);
}
