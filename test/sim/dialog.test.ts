import assert from "node:assert/strict";
import { field, makeWorld, RESTLESS, SURE_HITS, where } from "../support/worlds.js";

const QUESTION = {
  nodes: {
    ask: { say: "Tea?", choices: [{ say: "Yes.", next: "Poured" }, { say: "No.", next: "sulk" }, { say: "Bye." }] },
    poured: { say: "Here you are.", choices: [{ say: "More.", next: "ask" }] },
    sulk: { say: "Suit yourself." },
  },
};

function teaRoom(host = {}) {
  const world = makeWorld({
    rows: field(40),
    npcs: { host: { dialog: "tea", randomMovement: { ...RESTLESS, maxTiles: 1 }, ...host } },
    dialogs: { tea: QUESTION },
    spawns: [{ npc: "host", at: [10, 10] }],
    world: { rules: SURE_HITS },
  }).watch();
  return { world, ann: world.join("ann", { at: [12, 10] }), bob: world.join("bob", { at: [12, 11] }) };
}

const heardBy = (world, name) =>
  world
    .eventsOf("said", "host#1")
    .filter(({ to }) => to === name)
    .map(({ text }) => text);
const walksSince = (world, t) => world.eventsOf("walked", "host#1").filter((event) => event.t > t);

describe("dialog", () => {
  it("a greeting is one line, for the player who asked", () => {
    const { world, ann } = teaRoom({ dialog: undefined, greeting: "Move along." });
    assert.ok(ann.command("talk to HOST").ok);
    assert.deepEqual([heardBy(world, "ann"), heardBy(world, "bob")], [["Move along."], []]);
  });

  it("is refused from too far, through a wall, and by someone with nothing to say", () => {
    const world = makeWorld({
      rows: ["......", "##....", "......"],
      npcs: { host: { greeting: "Hi." }, rock: {} },
      spawns: [
        { npc: "host", at: [0, 0] },
        { npc: "rock", at: [5, 2] },
      ],
    });
    const reasonAt = (at, line) => world.join(`p${at.join("")}`, { at }).command(line).reason;
    assert.deepEqual(
      [reasonAt([3, 0], "talk host"), reasonAt([4, 0], "talk host"), reasonAt([0, 2], "talk host")],
      [undefined, "too-far", "too-far"],
    );
    assert.deepEqual([reasonAt([4, 2], "talk rock"), reasonAt([3, 2], "talk king")], ["nothing-to-say", "not-found"]);
  });

  it("Crossed conversations: each player gets the result of their own answer", () => {
    const { world, ann, bob } = teaRoom();
    ann.command("talk host");
    bob.command("talk host");
    const pageOf = ({ creature }) => world.zone().conversations.of(creature)?.text;
    bob.command("choose 2");
    assert.deepEqual([pageOf(ann), pageOf(bob)], ["Tea?", "Suit yourself."]);
    ann.command("choose 1");
    assert.deepEqual([pageOf(ann), pageOf(bob)], ["Here you are.", "Suit yourself."]);
    assert.deepEqual(heardBy(world, "ann"), ["Tea?", "Here you are."]);
    assert.deepEqual(heardBy(world, "bob"), ["Tea?", "Suit yourself."]);
  });

  it("refuses a stale or missing choice, and changes nothing", () => {
    const { world, ann } = teaRoom();
    assert.equal(ann.command("choose 1").reason, "no-dialog");
    ann.command("talk host");
    const { turn } = world.zone().conversations.of(ann.creature);
    const reasons = ["choose 0", "choose 4", `choose 1 ${turn}`, `choose 1 ${turn}`].map(
      (line) => ann.command(line).reason,
    );
    assert.deepEqual(reasons, ["bad-arguments", "bad-arguments", undefined, "stale-choice"]);
    assert.deepEqual(heardBy(world, "ann"), ["Tea?", "Here you are."]);
  });

  it("Walking off mid-sentence: the NPC stays put, whether it was wandering or walking home", () => {
    for (const strayed of [false, true]) {
      const { world, ann } = teaRoom();
      const host = world.npc("host#1");
      if (strayed) {
        world.zone().population.teleport(host, 10 * 40 + 15);
        world.zone().population.changed.emit(host);
      }
      world.advanceUntil(() => host.walk?.taken === 1 && host.walk.path.length > 1);
      assert.ok(ann.command("talk host").ok);
      const [t, at] = [world.now, where(host)];
      world.advance(100);
      assert.deepEqual([where(host), walksSince(world, t), world.eventsOf("stopped").map(where)], [at, [], [at]]);
    }
  });

  it("Frozen after goodbye: the NPC waits for the last of two, then no longer than its usual pause", () => {
    const { world, ann, bob } = teaRoom();
    ann.command("talk host");
    bob.command("talk host");
    ann.command("bye");
    world.advance(30);
    assert.deepEqual(walksSince(world, 0), []);
    bob.leave();
    world.advance(1.01);
    assert.equal(walksSince(world, 30).length, 1);
  });

  const endings = {
    goodbye: ["goodbye", ({ ann }) => ann.command("bye")],
    "a last choice": ["goodbye", ({ ann }) => ann.command("choose 3")],
    "walking away": ["out-of-reach", ({ ann }) => ann.command("goto 20 10")],
    leaving: ["gone", ({ ann }) => ann.leave()],
    dying: ["gone", ({ world, ann }) => world.zone().population.markDead(ann.creature)],
    "two minutes of silence": ["silence", ({ world }) => world.advance(120)],
    "an attack on the NPC": [
      "fight",
      ({ world, bob }) => {
        bob.command("attack host");
        world.advance(1);
        bob.leave();
      },
    ],
  };
  for (const [name, [reason, end]] of Object.entries(endings)) {
    it(`ends with ${name}, which frees the NPC`, () => {
      const room = teaRoom();
      room.ann.command("talk host");
      end(room);
      const t = room.world.now;
      room.world.advance(5);
      assert.deepEqual(
        room.world.eventsOf("parted", "ann").map((event) => event.reason),
        [reason],
      );
      assert.deepEqual(room.world.npc("host#1").holds, []);
      assert.ok(walksSince(room.world, t).length > 0);
    });
  }

  it("stays open for as long as the player keeps speaking", () => {
    const { world, ann } = teaRoom();
    ann.command("talk host");
    for (const line of ["say well", "choose 1", "say hm"]) {
      world.advance(119);
      ann.command(line);
    }
    assert.deepEqual(world.eventsOf("parted"), []);
  });

  it("approach walks up and then talks", () => {
    const { world } = teaRoom();
    world.join("cy", { at: [22, 14] }).command("approach host#1 talk");
    world.advance(6);
    assert.deepEqual(heardBy(world, "cy"), ["Tea?"]);
  });

  it("approach finds the place at a counter", () => {
    const world = makeWorld({
      rows: [".#........"],
      collisions: { "see through": [[1, 0]] },
      npcs: { host: { greeting: "Ale?" } },
      spawns: [{ npc: "host", at: [0, 0] }],
    });
    world.join("cy", { at: [9, 0] }).command("approach host talk");
    world.advance(3);
    assert.deepEqual(heardBy(world, "cy"), ["Ale?"]);
  });

  it("begins at the first node in the file, though a later one's name is a number", () => {
    const dialogs = { tea: '{ nodes: { hello: { say: "First." }, 1: { say: "Second." } } }' };
    const world = makeWorld({ dialogs, npcs: { host: { dialog: "tea" } }, spawns: [{ npc: "host", at: [9, 9] }] });
    world.join("cy").command("talk host");
    assert.deepEqual(heardBy(world, "cy"), ["First."]);
  });

  it("keeps control characters out of speech", () => {
    const { world, ann } = teaRoom();
    ann.command("say one\r\n\u001b[31mtwo\u202e <b>é😀");
    assert.equal(world.eventsOf("said")[0].text, "one [31mtwo <b>é😀");
    assert.equal(ann.command(`say ${"x".repeat(300)}`).reason, "bad-arguments");
  });
});
