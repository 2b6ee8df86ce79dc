import assert from "node:assert/strict";

// The main story, as a player who knows it would play it.

export function findTheThief(ann) {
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

export function followHim(ann) {
  ann.talk("prompter", "You took the bell", "Follow him");
  ann.keepAt(() => ann.stepOf("goodnight_bell") === 7);
  assert.equal(ann.zone.id, "town");
  ann.talk("prompter", "So you stopped", "How do I get in");
  assert.ok(ann.hasDone("goodnight_bell"));
}

export function getATicket(ann) {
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

export function challengeTheMaestro(ann) {
  ann.talk("maestro", "only looking");
  ann.rest();
  ann.talk("maestro", "Why not", "Then draw");
}

/** Does as the usher advised. */
export function outwitHim(ann, world) {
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

export function runErrands(ann) {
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

export const ENDINGS = {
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

/** Up to the fight with the Maestro. */
export const CHAPTERS = [findTheThief, followHim, getATicket, challengeTheMaestro];
