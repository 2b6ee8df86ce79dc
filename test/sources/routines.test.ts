import assert from "node:assert/strict";
import { on } from "../support/scripted.js";
import { FARMER, village } from "../support/village.js";

describe("what the devlog of routines describes", () => {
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
