import assert from "node:assert/strict";
import { renamedPlan, rewrite } from "../support/renaming.js";
import { worldFolder } from "../support/worlds.js";
import { hostRoom, useRooms } from "./support.js";

const PLAN = {
  world: { "start zone": "abbey", player: { inventory: ["gem"] } },
  items: { gem: {} },
  factions: { monks: {} },
  npcs: { monk: { faction: "monks" } },
  zones: { abbey: { spawns: [{ npc: "monk", at: [6, 6] }] } },
};

describe("a rename in a game's own rooms", () => {
  const start = useRooms();

  it("is followed by saved text, and by a room that asks for the zone's former id", async () => {
    const dir = worldFolder(PLAN);
    const game = await start(hostRoom(dir, (room) => ({ zone: "abbey", identify: (client) => room.playerOf(client) })));
    const ann = await game.enter({ id: "ann" });
    game.npcs.kill("monk#1", { by: ann.client });
    await game.settle();
    const [saved, { opinion }] = [game.npcs.save(ann.client), ann.world.journals.get(ann.id).standings.get("monks")];

    rewrite(dir, renamedPlan(PLAN, { gem: "jewel", monks: "friars", abbey: "priory" }));
    assert.equal(game.npcs.reload(), true);
    assert.match(game.logged().join(), /"abbey" has gone or been renamed/);
    const { world, id } = await game.enter({ id: "ann", saved }, await game.createRoom());
    assert.deepEqual(
      [world.zone, [...world.bags.get(id).items.values()].map(({ item }) => item)],
      ["priory", ["jewel"]],
    );
    assert.equal(world.journals.get(id).standings.get("friars").opinion, opinion);
  });
});
