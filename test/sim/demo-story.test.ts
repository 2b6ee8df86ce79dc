import assert from "node:assert/strict";
import { testWorld } from "../../server/testing/index.js";
import { demoContent as content } from "../support/demo.js";
import { demoPlayer } from "./demo-player.js";
import {
  CHAPTERS,
  challengeTheMaestro,
  ENDINGS,
  findTheThief,
  followHim,
  getATicket,
  outwitHim,
  runErrands,
} from "./demo-story.js";

describe("the demo's story", () => {
  function reachTheBoss(world, name) {
    const ann = demoPlayer(world, name);
    for (const chapter of CHAPTERS) chapter(ann);
    return ann;
  }

  function play(world, name, side) {
    const began = world.now;
    const ann = reachTheBoss(world, name);
    const fightBegan = world.now;
    outwitHim(ann, world);
    const fight = world.now - fightBegan;
    assert.equal(ann.deaths(), 0);
    assert.ok(fight > 30 && fight < 120, `The fight took ${fight} seconds.`);
    assert.ok(ann.carried().includes("goodnight_bell"));

    ann.travel("stairs", "town");
    const { winner, loser, words } = ENDINGS[side](ann);
    assert.ok(ann.opinion(winner) >= 4500, `${winner}: ${ann.opinion(winner)}`);
    assert.ok(ann.opinion(loser) >= 0 && ann.opinion(loser) < 1500, `${loser}: ${ann.opinion(loser)}`);
    ann.talk("alfred");
    assert.match(ann.page().text, words);
    ann.choose("other travellers");
    const tally = ann.page().text;
    ann.choose("Good night");
    assert.match(ann.page().text, /THE END/);

    for (const { id, giver } of content.quests.values()) if (giver === "alfred") assert.ok(ann.hasDone(id), id);
    assert.deepEqual(
      world.eventsOf("failed").filter(({ interrupted }) => !interrupted),
      [],
    );
    // With no side quest and no wrong turning.
    const minutes = (world.now - began) / 60;
    assert.ok(minutes > 9 && minutes < 15, `The story took ${minutes} minutes.`);
    return tally;
  }

  // A new world begins at 8:00, and a second is a minute.
  for (const [seed, hour, side] of [
    [1, 8, "millbrook"],
    [2, 14, "othertown"],
    [3, 20, "millbrook"],
    [4, 26, "othertown"],
  ]) {
    it(`can be played from ${hour % 24}:00 to the ending in ${side}, with seed ${seed} @slow`, () => {
      const world = testWorld(content, { seed });
      world.advance((hour - 8) * 60);
      play(world, "ann", side);
    });
  }

  it("can be played after four errands, and the bell cannot be mislaid", () => {
    const world = testWorld(content, { seed: 7 });
    const ann = demoPlayer(world, "ann");
    for (const chapter of [runErrands, findTheThief, followHim, getATicket, challengeTheMaestro]) chapter(ann);
    outwitHim(ann, world);
    ann.travel("stairs", "town");
    assert.equal(ann.tryAny("drop goodnight bell"), false);
    ENDINGS.millbrook(ann);
    ann.talk("alfred", "other travellers", "Good night");
    assert.match(ann.page().text, /THE END/);
    assert.ok(world.now > 11 * 60 && world.now < 20 * 60, `${world.now} seconds`);
  });

  it("has an ending for a traitor to whom Millbrook will not speak", () => {
    const world = testWorld(content, { seed: 8 });
    const ann = demoPlayer(world, "ann");
    ann.talk("sexton", "Count the guards", "I will do it.");
    ann.type("goto gate");
    ann.keepAt(() => ann.stepOf("count_the_guards") === 2);
    ann.talk("sexton");
    for (const chapter of [findTheThief, followHim, getATicket]) chapter(ann);
    ann.choose("Something else", "Mortimer is a friend");
    assert.ok(ann.creature.y < 15);
    challengeTheMaestro(ann);
    outwitHim(ann, world);
    ann.travel("stairs", "town");
    ENDINGS.othertown(ann);
    assert.ok(ann.opinion("hometown") < 0);
    ann.talk("alfred", "other travellers", "Good night");
    assert.match(ann.page().text, /THE END/);
  });

  for (const [kind, zone] of Object.entries({
    alfred: "town",
    grumble: "town",
    manager: "theatre",
    prompter: "theatre",
    reeve: "othertown",
    usher: "crypt",
  })) {
    it(`has ${kind} back within two minutes of a murder`, () => {
      const world = testWorld(content).watch(zone);
      const { id, x, y } = world.npc(`${kind}#1`, zone);
      const vandal = world.join("vandal", { zone, at: [x, y] });
      world.actor("vandal", zone).set({ damage: 10_000, level: 30 });
      for (const line of ["remove short sword", `attack ${id}`, `murder ${id}`]) vandal.command(line);
      world.advanceUntil(() => world.eventsOf("died", id).length > 0, 30);
      vandal.leave();
      world.advance(120);
      assert.ok([...world.zone(zone).population.npcs.values()].some((npc) => npc.kind === kind));
    });
  }

  it("is still there for the next player, who can choose the other side", () => {
    const world = testWorld(content, { seed: 5 });
    play(world, "ann", "othertown");
    assert.match(play(world, "bob", "millbrook"), /1 chose Millbrook and 1 chose Othertown/);
  });

  it("lets one player catch the prompter where another has chased him, and a third follow him afresh", () => {
    const world = testWorld(content, { seed: 6 });
    const [ann, bob, cat] = ["ann", "bob", "cat"].map((name) => demoPlayer(world, name));
    for (const player of [ann, bob, cat]) findTheThief(player);
    bob.travel("out", "town");
    bob.type("goto tomb");
    ann.talk("prompter", "You took the bell", "Follow him");
    ann.keepAt(() => ann.stepOf("goodnight_bell") === 7);
    bob.talk("prompter");
    assert.equal(bob.stepOf("goodnight_bell"), 7);
    bob.choose("One more thing");
    assert.ok(bob.hasDone("goodnight_bell"));
    bob.type("bye");
    followHim(cat);
  });

  it("takes up an abandoned part again from Alfred", () => {
    const ann = demoPlayer(testWorld(content), "ann");
    findTheThief(ann);
    followHim(ann);
    ann.type("abandon restless neighbours");
    ann.talk("alfred", "Restless neighbours", "I will do it.");
    assert.equal(ann.stepOf("restless_neighbours"), 1);
  });

  it("has a boss who beats a player who only swings a sword", () => {
    const ann = reachTheBoss(testWorld(content, { seed: 1 }), "ann");
    ann.keepAt(
      () => ann.deaths() > 0,
      () => ann.tryAny("attack maestro"),
    );
    assert.equal(ann.stepOf("final_curtain"), 1);
  });
});
