import assert from "node:assert/strict";
import { duel } from "../support/worlds.js";

describe("why, for an NPC with its own way of striking", () => {
  it("says how it strikes, and follows what code sets", () => {
    const { world, ann } = duel({ round: 1.5, windup: 0.5, range: 2 }, { operator: true });
    ann.command("why foe");
    assert.match(
      world.eventsOf("told").at(-1).text,
      /\. It strikes every 1.5 s from 2 tiles, after a wind-up of 0.5 s\.$/,
    );
    world.actor("foe#1").set({ roundSpread: 1, windup: 0, range: 1 });
    assert.match(world.actor("foe#1").why().text, /\. It strikes every 1.5 to 2.5 s from 1 tile\.$/);
  });
});
