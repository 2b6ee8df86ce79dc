import assert from "node:assert/strict";
import { useServers } from "../support/servers.js";

const PLAN = {
  start: [[5, 5]],
  npcs: { rat: {} },
  spawns: [{ npc: "rat", at: [8, 5] }],
  abilities: {
    hide: { effects: [{ hide: 200 }] },
    aid: { range: 0, area: 6, effects: [{ heal: 5 }] },
    bolt: { range: 6, effects: [{ damage: 1 }] },
  },
  world: { player: { abilities: ["hide", "aid", "bolt"] } },
};

describe("a hidden player, over the network", () => {
  const serve = useServers();

  it("is not named as a target to anyone else, and is revealed before an attack is told", async () => {
    const server = await serve(PLAN);
    const [ann, bob] = [await server.join("ann"), await server.join("bob")];
    await bob.command("hide");
    await server.advance(2);
    await ann.command("aid");
    await server.settle();
    const healed = ({ events }) => events.filter(({ type }) => type === "healed").map(({ target }) => target);
    assert.deepEqual([healed(ann), healed(bob)], [["ann"], ["ann", "bob"]]);
    const heard = ann.events.length;
    await bob.command("bolt rat");
    await server.settle();
    assert.deepEqual(
      ann.events.slice(heard).map(({ type }) => type),
      ["faded", "used", "engaged", "hit"],
    );
  });
});
