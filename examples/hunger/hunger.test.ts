import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { defineContent } from "populace";
import { connect } from "populace/client";
import { testServer, testWorld } from "populace/testing";
import { hunger } from "./hunger.js";

const farm = {
  grid: ["............", "............", "............"],
  places: { trough: [10, 1] as [number, number] },
};

const content = defineContent({
  ...farm,
  features: [hunger],
  world: { player: { appetite: 20 } },
  npcs: {
    pig: { name: "pig", appetite: 30 },
    cook: { name: "cook", actions: [{ when: "speech", if: { hungry: true }, do: [{ say: "Eat, {player}!" }] }] },
  },
  spawns: [
    { npc: "pig", at: [1, 1] },
    { npc: "cook", at: [3, 0] },
  ],
});

describe("hunger", () => {
  it("sends a hungry NPC to the trough, and no other", () => {
    const world = testWorld(content).watch();
    world.advance(119);
    assert.equal(world.npc("pig#1").x, 1);
    world.advanceUntil(() => world.eventsOf("ate").length > 0, 20);
    assert.equal(world.eventsOf("ate", "pig#1")[0]?.hunger, 60);
    assert.equal(world.npc("pig#1").x, 9);
    assert.deepEqual(world.eventsOf("decided", "cook#1"), []);
  });

  it("lets a player eat once they are hungry, and tells scripts so", () => {
    const world = testWorld(content);
    const ann = world.join("ann");
    ann.command("say hello");
    assert.deepEqual(ann.command("eat"), { ok: false, reason: "not-wanted", message: "You are not hungry." });
    world.advance(180);
    ann.command("say hello");
    assert.deepEqual(
      world.eventsOf("said", "cook#1").map(({ text }) => text),
      ["Eat, ann!"],
    );
    assert.deepEqual(ann.command("eat"), { ok: true });
  });

  it("is saved, even through a time without the feature", async () => {
    const data = mkdtempSync(path.join(tmpdir(), "hunger-"));
    let server = await testServer(content, { data });
    const restart = async (next: typeof content) => {
      await server.close();
      server = await testServer(next, { data });
    };
    try {
      const { token } = await server.join("ann");
      await server.advance(180);
      await restart(defineContent(farm));
      await (await connect(server.url, { token })).leave();
      await restart(content);
      const ann = await server.join("ann", { token });
      await ann.command("eat");
      await server.settle();
      assert.equal(ann.events.find(({ type }) => type === "ate")?.hunger, 60);
    } finally {
      await server.close();
      rmSync(data, { recursive: true });
    }
  });
});
