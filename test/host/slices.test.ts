import assert from "node:assert/strict";
import { defineContent, loadContent } from "../../server/index.js";
import { Character } from "../../server/sim/features/players/character.js";
import { Zone } from "../../server/sim/zone.js";
import { useEditor } from "../editor/files-support.js";
import { edit } from "../support/editing.js";
import { field, worldFolder } from "../support/worlds.js";

const RAT = "npcs/rat.lpml";
const spawns = [{ npc: "rat", area: [1, 1, 9, 9], count: 5 }];
const PLAN = { spawns, zones: { wood: { spawns } }, npcs: { rat: { randomMovement: { maxTiles: 2 } }, cat: {} } };
const namesIn = ({ zone }) => [...new Set([...zone.population.npcs.values()].map(({ traits }) => traits.name))];

async function wake(server, id) {
  const room = await server.room(id);
  room.zone.isWatched = true;
  room.act(() => room.zone.wake(room.zone.kernel.now));
  return room;
}

describe("work that a server does in slices", () => {
  const start = useEditor();

  it("changes one whole zone at a time, and first any that someone is about to enter", async () => {
    const dir = worldFolder(PLAN);
    const { server } = await start(dir);
    const [here, wood] = [await wake(server, "here"), await wake(server, "wood")];
    const seen = [];
    here.zone.reloaded.on(() => {
      seen.push(namesIn(here), namesIn(wood));
      void server.room("wood");
      seen.push(namesIn(wood));
    });
    await server.reload(edit(dir, { [RAT]: { name: "mouse" } }));
    assert.deepEqual(seen, [["mouse"], ["rat"], ["mouse"]]);
  });

  it("loses no save to a reload or to another save", async () => {
    const dir = worldFolder(PLAN);
    const { server, get, post, read } = await start(dir);
    const here = await wake(server, "here");
    const { text, version, value } = await get("/file", { file: RAT });
    const save = (name) => post("/save", { file: RAT, text, version, value: { ...value, name } });
    const reloads = Array.from({ length: 10 }, () => server.reload());
    const replies = await Promise.all([save("mouse"), save("vole")]);
    assert.deepEqual(replies.map(({ status }) => status).sort(), [200, 409]);
    assert.ok((await Promise.all(reloads)).every(Boolean));
    const saved = replies.find(({ status }) => status === 200).body.value.name;
    assert.deepEqual([JSON.parse(read(RAT)).name, namesIn(here)], [saved, [saved]]);
  });

  it("sends a large map whole, and only once to a browser that has it", async () => {
    const rows = field(300).map((row, y) => `${row.slice(0, y)}#${row.slice(y + 1)}`);
    const { url } = await start(worldFolder({ rows }));
    const response = await fetch(`${url}/api/zones/here`);
    const { blocked, layers } = await response.json();
    const walls = rows.join("").replaceAll(".", "0").replaceAll("#", "1");
    assert.deepEqual([blocked, layers.at(-1).gids.join("")], [walls, walls]);
    const headers = { "if-none-match": response.headers.get("etag"), "cache-control": "max-age=0" };
    assert.equal((await fetch(`${url}/api/zones/here`, { headers })).status, 304);
  });

  it("makes each NPC once, though its setup wakes the zone", () => {
    const counts = [];
    const rat = { name: "rat", setup: () => counts.push(zone.wake(0) ?? zone.population.npcs.size) };
    const content = defineContent({ grid: field(12), npcs: { rat }, spawns });
    const zone = new Zone(content, { id: "main", seed: 1, worldVariables: new Map(), itemsMade: new Map() });
    zone.wake(0);
    assert.deepEqual([counts.length, zone.population.npcs.size], [5, 5]);
  });

  it("runs the scripts of NPCs that were made ahead once the first player is in", () => {
    const actions = [{ when: "spawned", if: { near: "player" }, do: [{ say: "Squeak." }] }];
    const content = loadContent(worldFolder({ spawns: [{ npc: "rat", at: [2, 2] }], npcs: { rat: { actions } } }));
    const zone = new Zone(content, { id: "here", seed: 1, worldVariables: new Map() });
    const said = [];
    zone.on("said", ({ text }) => said.push(text));
    Array.from(zone.prepare(1000));
    zone.enter(new Character("ann", "here"), 1050);
    assert.deepEqual(said, ["Squeak."]);
  });

  it("gives the same zone however much of it was made before it woke", () => {
    const content = loadContent(worldFolder(PLAN));
    const played = (stepsAhead) => {
      const zone = new Zone(content, { id: "here", seed: 1, worldVariables: new Map(), itemsMade: new Map() });
      zone.isWatched = true;
      for (let step = 0; step < stepsAhead; step++) zone.prepare(1000).next();
      zone.wake(1000);
      zone.advanceTo(20_000);
      assert.equal(zone.population.npcs.size, 5);
      return [...zone.snapshot()];
    };
    for (let steps = 1; steps < 10; steps++) assert.deepEqual(played(steps), played(0));
  });
});
