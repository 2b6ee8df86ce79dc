import assert from "node:assert/strict";
import { on } from "../support/scripted.js";
import { useServers } from "../support/servers.js";
import { FARMER, village } from "../support/village.js";

describe("what the devlog of routines describes", () => {
  const serve = useServers();

  it("players are shown a person's name, the sprite of their type, and their portrait", async () => {
    const npcs = { worker: { sprite: "apron" }, hob: { type: "worker", name: "Hob", portrait: "face", unique: true } };
    const files = { "pictures/apron.png": "", "pictures/face.png": "" };
    const ann = await (await serve({ npcs, files, start: [[2, 1]], spawns: [{ npc: "hob", at: [1, 1] }] })).join("ann");
    await ann.command("talk hob");
    const { name, sprite } = ann.room.state.npcs.get("hob#1");
    assert.deepEqual([name, sprite, ann.dialog.portrait], ["Hob", "apron", "face"]);
  });

  it("a person is asleep, walking, working, talking, idle, unconscious, fighting and dead in turn", () => {
    const states = ["idle", "working", "walking", "talking", "fighting", "asleep", "unconscious"];
    const report = (state) =>
      on("action", { "zone echo": state }, { value: "peek", if: { state, of: { nearest: "hob" } } });
    const mourn = on("death", { "zone echo": "dead" }, { if: { state: "dead", of: "self" } });
    const items = { glass: { actions: states.map(report) }, axe: { damage: 1e5 } };
    const player = { inventory: ["glass", "axe"], damage: 0.1 };
    const { world, until } = village({ hob: { ...FARMER, actions: [mourn] } }, { items, player });
    const ann = world.join("ann", { at: [3, 5] });
    const peekAfter = (...lines) => {
      for (const line of [...lines, "peek"]) {
        ann.command(line);
        world.advance(line === "peek" ? 3 : 1);
      }
    };
    peekAfter("follow hob");
    until("1:50");
    peekAfter();
    until("3:00");
    peekAfter();
    peekAfter("talk hob");
    ann.command("bye");
    until("7:00");
    peekAfter();
    peekAfter("approach hob knockout");
    peekAfter("attack hob");
    peekAfter("wield axe", "look", "look", "look");
    assert.deepEqual(
      world.eventsOf("echoed").map(({ text }) => text),
      ["asleep", "walking", "working", "talking", "idle", "unconscious", "fighting", "dead"],
    );
  });
});
