import assert from "node:assert/strict";
import { loadContent } from "../../server/index.js";
import { testWorld } from "../../server/testing/index.js";
import { DEMO } from "../support/worlds.js";
import { demoPlayer } from "./demo-player.js";

function findTheThief(ann) {
  const isAt = (step) => assert.equal(ann.stepOf("goodnight_bell"), step);
  ann.talk("alfred", "The Goodnight Bell", "I will do it.");
  isAt(1);
  ann.travel("theatre", "theatre");
  // Madame Vesper comes over by herself.
  ann.keepAt(() => ann.page());
  ann.read();
  isAt(2);
  ann.travel("out", "town");
  ann.talk("grumble");
  ann.type("say Did you see who took it?");
  assert.match(ann.page().text, /lamp oil/);
  ann.read();
  isAt(4);
  ann.travel("theatre", "theatre");
  ann.talk("manager", "your company", "I know who", "Wick", "your company", "I know who", "Fenn");
  assert.deepEqual(ann.choices(), ["Only a feeling."]);
  ann.choose("Only a feeling");
  isAt(4);
  ann.talk("prompter", "Where were you");
  ann.talk("manager", "I know who", "Fenn", "oil lamp");
  isAt(5);
}

function followHim(ann) {
  ann.talk("prompter", "You took the bell", "Follow him");
  ann.keepAt(() => ann.stepOf("goodnight_bell") === 7);
  assert.equal(ann.zone.id, "town");
  ann.talk("prompter", "So you stopped", "How do I get in");
  assert.ok(ann.hasDone("goodnight_bell"));
}

function getATicket(ann) {
  ann.travel("inn", "inn");
  ann.type("goto post book");
  ann.keepAt(() => ann.stepOf("restless_neighbours") === 2);
  ann.travel("out", "town");
  ann.travel("east", "othertown");
  ann.talk("reeve");
  ann.slay("groundling", () => ann.stepOf("restless_neighbours") === 4);
  ann.talk("reeve", "Why do you say");
  assert.ok(ann.hasDone("restless_neighbours"));
  assert.ok(ann.opinion("othertown") >= 1500);
  ann.travel("north", "forest");
  ann.talk("ranger");
  ann.rest();
  ann.slay("bandit", () => ann.carried().includes("ticket"));
  ann.pressOn(
    () => ann.carried().includes("sword"),
    () => ann.tryAny("approach body:bandit#1 take"),
  );
  ann.type("wield steel sword");
  ann.travel("crypt", "crypt");
  ann.talk("usher", "I have brought", "about the play");
  assert.equal(ann.stepOf("final_curtain"), 1);
}

function challengeTheMaestro(ann) {
  ann.talk("maestro", "only looking");
  ann.rest();
  ann.talk("maestro", "Why not", "Then draw");
}

/** Does as the usher advised. */
function outwitHim(ann, world) {
  const warning = () => world.eventsOf("said", "maestro#1").findLast(({ text }) => text.includes("soliloquy"));
  const lightings = () => world.eventsOf("used").filter(({ ability }) => ["limelight", "dispel"].includes(ability));
  ann.keepAt(
    () => ann.hasDone("final_curtain") || ann.deaths() > 0,
    () => {
      const [maestro, chorister] = [ann.nearest("maestro"), ann.nearest("chorister")];
      if (world.now - (warning()?.t ?? 0) < 3) ann.tryAny(`goto ${maestro.x > 17 ? maestro.x - 6 : maestro.x + 6} 7`);
      else if (lightings().at(-1)?.ability === "limelight") ann.strike(maestro, "dispel");
      else ann.strike(chorister ?? maestro, "kick", !chorister && "dispel");
    },
    180,
  );
}

function runErrands(ann) {
  const accept = (giver, quest) => ann.talk(giver, quest, "I will do it.");
  accept("child", "Counting sheep");
  ann.choose("Follow me");
  ann.pressOn(
    () => ann.hasDone("counting_sheep"),
    () => ann.tryAny("goto pasture"),
  );
  accept("farmer", "Rat catcher");
  ann.slay("rat", () => ann.stepOf("rat_catcher") === 2);
  ann.talk("farmer");
  ann.talk("grocer", "wares");
  ann.type("buy apple");
  accept("baker", "Apple pie");
  ann.choose("I have brought");
  ann.talk("smith", "wares");
  ann.type("buy helmet");
  ann.type("wear helmet");
  accept("captain_rick", "Sealed orders");
  ann.travel("north", "forest");
  ann.talk("ranger", "I have brought", "to the north");
  ann.pressOn(
    () => ann.stepOf("sealed_orders") === 3,
    () => ann.tryAny("goto ruins"),
  );
  ann.travel("south", "town");
  ann.talk("captain_rick");
  assert.ok(ann.opinion("hometown") >= 4500);
}

const ENDINGS = {
  millbrook(ann) {
    ann.travel("theatre", "theatre");
    ann.talk("manager", "belongs in Millbrook", "Hang it here");
    ann.travel("out", "town");
    return { winner: "hometown", loser: "othertown", words: /^So it is home/ };
  },
  othertown(ann) {
    ann.travel("east", "othertown");
    ann.talk("reeve", "belongs in Othertown", "Hang it here");
    ann.travel("west", "town");
    return { winner: "othertown", loser: "hometown", words: /^So it has gone home/ };
  },
};

describe("the demo's story", function () {
  this.timeout(120_000);
  const content = loadContent(DEMO);

  function reachTheBoss(world, name) {
    const ann = demoPlayer(world, name);
    for (const chapter of [findTheThief, followHim, getATicket, challengeTheMaestro]) chapter(ann);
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
    assert.deepEqual(world.eventsOf("failed"), []);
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
    it(`can be played from ${hour % 24}:00 to the ending in ${side}, with seed ${seed}`, () => {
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
