import assert from "node:assert/strict";
import { z } from "zod";
import { schemasOf } from "../../server/host/editor/schemas.js";
import { defineCondition, loadContent } from "../../server/index.js";
import { jsonSchemas } from "../../server/loading/json-schemas.js";
import { testWorld } from "../../server/testing/index.js";
import { duel, field, worldFolder } from "../support/worlds.js";

const saidIn = (world) => world.eventsOf("said").flatMap(({ who, text }) => (who === "ann" ? [] : text));
const saying = (name, when) => ({ name, when, scores: 50, do: `say ${name}`, cooldown: 100 });

function withWord(test, foe) {
  const words = [defineCondition({ name: "moonPhase", args: z.string(), sentence: "The moon is {value}.", test })];
  const folder = worldFolder({
    rows: field(9, 9),
    start: [[1, 1]],
    npcs: { foe },
    spawns: [{ npc: "foe", at: [4, 4] }],
  });
  const world = testWorld(loadContent(folder, { words }));
  world.join("ann");
  return world;
}

describe("one language of conditions", () => {
  it("lets a decision ask what a script can, of its NPC or of someone else, and pass that on to heirs", () => {
    const decisions = [
      saying("own purse", { "has item": "Purse" }),
      saying("your purse", { of: { nearest: "player" }, has_item: "purse" }),
      saying("either", { any: [{ enemies: 5 }, { not: { level: 99 } }], players: 1 }),
    ];
    const { world } = duel(
      { type: "thief" },
      { npcs: { thief: { decisions } }, items: { purse: {} }, player: { inventory: ["purse"] } },
    );
    world.advance(5);
    assert.deepEqual(saidIn(world), ["your purse", "either"]);
  });

  it("lets a decision and its scores use a game's own condition, in a file and in code", () => {
    let moon = "new";
    const scores = { base: 50, moon: { when: { "moon phase": "full" }, add: 7 } };
    const howl = { ...saying("howl", { "moon phase": "full" }), scores };
    const world = withWord((phase) => phase === moon, { decisions: [howl] });
    const foe = world.actor("foe#1");
    foe.addDecision(saying("bay", { moonPhase: "half" }));
    world.advance(2);
    assert.deepEqual(saidIn(world), []);
    for (moon of ["half", "full"]) world.advance(2);
    assert.deepEqual(saidIn(world), ["bay", "howl"]);
    assert.equal(world.eventsOf("decided").at(-1).score, 57);
    assert.throws(() => foe.setCondition("howl", { moonFase: "full" }), /a condition: .*moonFase/s);
  });

  it("gives a decision's conditions the form and the JSON Schema of a script's", () => {
    const { grammar } = loadContent(worldFolder({ rows: field(3, 3), start: [[1, 1]] }));
    const whensIn = (npc) => {
      const { when, scores } = npc.properties.decisions.items.properties;
      return [when, scores.anyOf[0].additionalProperties.anyOf.at(-1).properties.when];
    };
    for (const { holds } of whensIn(schemasOf(grammar).files.npc)) assert.equal(holds, "condition");
    for (const { allOf } of whensIn(jsonSchemas(grammar).npc))
      assert.deepEqual(allOf, [{ $ref: "clause.schema.json#/properties/if" }]);
  });

  it("takes a condition that throws not to hold, and names the decision", () => {
    const world = withWord(() => assert.fail("cloudy"), { decisions: [saying("howl", { moonPhase: "full" })] });
    const { what, message } = world.eventsOf("failed")[0];
    assert.deepEqual([what, message, saidIn(world)], ['the decision "howl"', "cloudy", []]);
  });

  it("lets a script ask a decision's measures, of whoever set it off or of its owner", () => {
    const tests = {
      "you see nobody": { players: 0, enemies: 0 },
      "I see you": { of: "self", players: 1, "player distance": 1, "home distance": 0 },
      "you have a home": { "home distance": { above: -1 } },
      "I have a target": { of: "self", "target health": { above: -1 } },
    };
    const steps = Object.entries(tests).map(([say, test]) => ({
      when: "action",
      value: "wave",
      if: test,
      do: [{ say }],
    }));
    const { world, ann } = duel({ actions: steps });
    ann.command("wave");
    world.advance(1);
    assert.deepEqual(saidIn(world), ["you see nobody", "I see you"]);
  });
});
