import assert from "node:assert/strict";
import { loadContent } from "../../../server/index.js";
import { testWorld } from "../../../server/testing/index.js";
import { DEMO } from "../../support/worlds.js";
import { lineMaker } from "../command-lines.js";
import { times } from "../mutations.js";
import { assertOwnWords, verdictOnCommand } from "../verdicts.js";

const content = loadContent(DEMO);
const makeLine = lineMaker(testWorld(content));
const survey = testWorld(content);
const npcs = [...content.zones.keys()].flatMap((zone) =>
  [...survey.watch(zone).zone(zone).population.npcs.values()].map(({ id, kind, x, y }) => ({
    zone,
    id,
    kind,
    at: [x, y],
  })),
);

/** Three players stand beside one NPC, and two of them type at random. */
export function make(random) {
  const { zone, id, kind, at } = random.pick(npcs);
  const names = {
    NPC: [id, kind, kind, "ann", "bob"],
    ITEM: [...content.items.keys()],
    ABILITY: [...content.abilities.keys()],
    QUEST: [...content.quests.keys()],
    PLACE: [...survey.zone(zone).places.keys(), "nowhere"],
  };
  return { zone, at, moves: times(150, () => [random.below(2), makeLine(random, names), random.pick([0, 0, 0, 0.3])]) };
}

export function attempt({ zone, at, moves }) {
  const world = testWorld(content);
  const players = [world.join("ann", { zone, at }), world.join("bob", { zone, at, operator: true })];
  const bystander = world.join("cy", { zone, at });
  let verdict;
  for (const [who, line, seconds] of moves) {
    const before = world.events.length;
    verdict = verdictOnCommand(players[who].command(line));
    world.advance(seconds);
    for (const event of world.events.slice(before)) {
      assert.notEqual(event.type, "failed", `${line}: ${event.message}`);
      assertOwnWords(event.text ?? "");
      assert.doesNotMatch(event.text ?? "", /(?!\n)[\p{Cc}\u202e]/u, line);
      assert.ok(!Object.values(event).some((value) => typeof value === "number" && !Number.isFinite(value)), line);
    }
    const { creature, bag } = players[who];
    assert.ok(players[who].zone.space.terrain.isOpen(creature.x, creature.y), line);
    assert.doesNotMatch(bag.describe(), /NaN|Infinity|-\d|\d\.\d/, line);
  }
  assert.ok(bystander.command("help").ok);
  return verdict;
}
