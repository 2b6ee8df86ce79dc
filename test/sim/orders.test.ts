import assert from "node:assert/strict";
import { on, scripted } from "../support/scripted.js";
import { TIRELESS, where } from "../support/worlds.js";

const WAGE = { "give coins": { copper: 1 } };
const actor = { nearest: "host", within: 30 };
const paidTo = (world) => world.eventsOf("gained").map(({ who }) => who);

describe("a script's order", () => {
  it("is obeyed in a fight", () => {
    const steps = [{ say: "One." }, { "walk to": [4, 10] }, { say: "Two." }];
    const { world, play, heard, host } = scripted([on("engage", steps)], { host: TIRELESS });
    play("attack host");
    world.advanceUntil(() => heard().length === 2, 5);
    assert.deepEqual([where(host), world.eventsOf("failed")], [[4, 10], []]);
  });

  for (const walk of [{ "walk to": [4, 10] }, { "interpret command": "goto 4 10" }]) {
    it(`is obeyed with a dialog left open, given by ${Object.keys(walk)}`, () => {
      const nodes = {
        hi: { say: "Hi.", choices: [{ say: "Go", do: [walk], next: "bye" }] },
        bye: { say: "Off I go." },
      };
      const { world, play, host } = scripted([], { host: { dialog: "d" }, dialogs: { d: { nodes } } });
      play("talk host", "choose 1");
      world.advanceUntil(() => host.x === 4, 3);
      assert.equal(world.eventsOf("parted")[0].reason, "out-of-reach");
    });
  }

  it("waits its turn, so that each player has their scene", () => {
    const scene = [{ "walk to": [6, 6], as: actor }, { delay: 1 }, { "walk to": [13, 13], as: actor }, WAGE];
    const { world } = scripted([], { hall: [on("player entry", scene, { once: "per player" })] });
    world.advance(1);
    world.join("bob");
    world.advance(30);
    assert.deepEqual([paidTo(world), world.eventsOf("failed")], [["ann", "bob"], []]);
  });

  it("is kept waiting by another for only some seconds", () => {
    const { world, play, host } = scripted([
      on("speech", [{ "walk to": [9, 10] }, { delay: 3600 }], { value: "stay" }),
      on("speech", [{ "walk to": [6, 10] }, WAGE], { value: "go" }),
    ]);
    play("say stay", "say go");
    world.advanceUntil(() => paidTo(world).length > 0, 12);
    assert.deepEqual(where(host), [6, 10]);
  });

  it("fails if its walker dies, and leaves its once for another time", () => {
    const scene = on("speech", [{ "walk to": [30, 10], as: actor }, WAGE], { once: "per player" });
    const { world, ann, play, host } = scripted([], { hall: [scene] });
    play("say go");
    world.zone().damage.slay(ann.creature, host);
    world.advance(61);
    assert.deepEqual(paidTo(world), []);
    assert.match(world.eventsOf("failed")[0].message, /host#1 died or went before it got there/);
    for (const _ of [1, 2]) {
      play("say go");
      world.advance(20);
    }
    assert.deepEqual(paidTo(world), ["ann"]);
  });

  it("with `once` is not begun for a second player while it runs for the first", () => {
    const { world, play } = scripted([on("speech", [{ delay: 3 }, { say: "Once." }], { value: "go", once: true })]);
    play("say go");
    world.join("bob").command("say go");
    world.advance(9);
    assert.equal(world.eventsOf("said", "host#1").length, 1);
  });
});

describe("a reset", () => {
  /** Ann strikes, leads the host past its leash, and waits until it is home. */
  function pull({ world, ann, play, host }) {
    ann.command("goto 11 10");
    world.advanceUntil(() => ann.creature.x === 11);
    ann.command("attack host");
    world.advanceUntil(() => world.actor(host.id).vitals.hp < 100);
    play("goto 39 10");
    world.advanceUntil(() => host.retreating);
    world.advanceUntil(() => !host.retreating);
  }
  const host = { toughness: 5, damage: 0.1, leash: 6 };

  it("restores a phase's once, cooldown and variables, and ends its scripts", () => {
    const phase = [{ "set variable": { name: "zone.phase", add: 1 } }, { say: "Phase {zone.phase}." }];
    const game = scripted([on("engage", [...phase, { delay: 30 }, { say: "Late." }], { once: true, cooldown: 999 })], {
      host,
    });
    pull(game);
    pull(game);
    game.world.advance(40);
    assert.deepEqual(game.heard(), ["Phase 1.", "Phase 1."]);
  });

  it("takes back what a phase gave its own NPC, and lets the phase come again", () => {
    const phase = on("engage", [{ "give object": "key", target: "self" }, { say: "My key!" }], { once: true });
    const { world, ann, host, heard } = scripted([phase], { host: { toughness: 100, damage: 0.1 } });
    const keys = () => [...world.zone().inventories.carriedBy(host)].length;
    world.watch();
    ann.command("attack host");
    world.advance(1);
    assert.equal(keys(), 1);
    ann.leave();
    world.advance(8);
    assert.equal(keys(), 0);
    world.join("ann").command("attack host");
    world.advance(1);
    assert.deepEqual([keys(), heard()], [1, ["My key!", "My key!"]]);
  });

  it("is no way to get a reward again", () => {
    const game = scripted([on("engage", WAGE, { once: true })], { host });
    pull(game);
    pull(game);
    assert.deepEqual(paidTo(game.world), ["ann"]);
  });
});
