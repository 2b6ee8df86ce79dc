import assert from "node:assert/strict";
import { useServers } from "../support/servers.js";
import { DEMO } from "../support/worlds.js";

const [RICK, ZOMBIE, VISITOR] = ["captain_rick#1", "zombie#1", "othertown_guard#1"];

describe("the demo world's factions and quests", () => {
  const serve = useServers();
  let server;
  let ann;

  beforeEach(async () => {
    server = await serve(DEMO, { seed: 1 });
    ann = await server.join("ann");
  });

  const eventsOf = (type) => ann.events.filter((event) => event.type === type);
  const standing = (faction) => [ann.journal.standings.get(faction).opinion, ann.journal.standings.get(faction).band];
  const offers = (words) => [...ann.dialog.choices].some((choice) => choice.includes(words));

  async function run(line, isDone = () => true) {
    assert.deepEqual(await ann.command(line), { ok: true }, line);
    for (let halves = 0; !isDone(); halves++) {
      assert.ok(halves < 240, `Two minutes after "${line}", this is still not true: ${isDone}`);
      await server.advance(0.5);
    }
  }

  async function walkTo(x, y) {
    await run(`goto ${x} ${y}`);
    await server.advance(15);
  }

  async function talkTo(kind) {
    if (ann.dialog) await run("bye");
    // Captain Rick will not talk while he has a zombie to deal with.
    for (let tries = 0; !ann.dialog; tries++) {
      assert.ok(tries < 60, `${kind} never answered.`);
      await ann.command(`approach ${kind}#1 talk`);
      await server.advance(1);
    }
  }

  async function choose(words, isDone = () => true) {
    assert.ok(offers(words), `"${words}" is not among ${[...ann.dialog.choices].join(" / ")}`);
    await run(`choose ${ann.dialog.choices.findIndex((choice) => choice.includes(words)) + 1}`, isDone);
  }

  async function accept(giver, quest) {
    await talkTo(giver);
    await choose(quest);
    await choose("I will do it.");
  }

  it("Captain Rick attacks a zombie on sight, and lets a guard from Othertown pass", async () => {
    const { population, kernel } = (await server.room("town")).zone;
    const [rick, visitor] = [population.get(RICK), population.get(VISITOR)];
    let closest = Number.POSITIVE_INFINITY;
    kernel.events.on("walked", ({ who, path }) => {
      if (who === VISITOR) closest = Math.min(closest, ...path.map(([x, y]) => Math.hypot(x - rick.x, y - rick.y)));
    });
    await run("goto 36 15", () => eventsOf("died").length > 0);
    await server.advance(40);

    assert.ok(eventsOf("engaged").some(({ who, target }) => who === RICK && target === ZOMBIE));
    assert.deepEqual(
      eventsOf("died").map(({ who, by }) => [who, by]),
      [[ZOMBIE, RICK]],
    );
    assert.ok(closest <= 2 && visitor.present, `He came within ${closest} tiles.`);
    assert.deepEqual(
      eventsOf("engaged").filter(({ who, target }) => [who, target].includes(VISITOR)),
      [],
    );
  });

  it("Millbrook meets a new player at 3000, and thinks less of one who helps the Undead", async () => {
    await talkTo("captain_rick");
    assert.deepEqual(standing("hometown"), [3000, "friendly"]);
    assert.match(ann.dialog.text, /^Well met, ann/);
    assert.equal(offers("Sealed orders"), true);

    await walkTo(10, 15);
    await accept("sexton", "Count the guards");
    await run("goto gate", () => eventsOf("progressed").length === 2);
    await talkTo("sexton");
    assert.deepEqual(standing("hometown"), [1300, "distrustful"]);
    assert.deepEqual(standing("undead"), [3000, "friendly"]);

    await walkTo(36, 15);
    await talkTo("captain_rick");
    assert.match(ann.dialog.text, /Mortimer's bell/);
    assert.equal(offers("Sealed orders"), false);
    await choose("I am sorry");
    assert.deepEqual(standing("hometown"), [1900, "cordial"]);
  });

  it("four quests make a hero, who is then offered a fifth", async () => {
    const isDone = (id) => () => eventsOf("completed").some(({ quest }) => quest === id);
    const isAt = (id, step) => () => eventsOf("progressed").some((event) => event.quest === id && event.step === step);
    await accept("child", "Counting sheep");
    await choose("Follow me.");
    await run("goto pasture", isDone("counting_sheep"));

    await accept("farmer", "Rat catcher");
    for (const kills of [1, 2, 3])
      await run("attack rat", () => eventsOf("died").filter(({ by }) => by === "ann").length >= kills);
    await talkTo("farmer");

    await talkTo("grocer");
    await run("buy apple");
    await accept("baker", "Apple pie");
    await choose("I have brought");

    await walkTo(36, 15);
    await accept("captain_rick", "Sealed orders");
    assert.equal(offers("A job for a hero"), false);
    await run("goto 23 2", () => ann.room.state.zone === "forest");
    await talkTo("ranger");
    await choose("I have brought");
    await run("goto ruins", isAt("sealed_orders", 3));
    await run("goto 32 46", () => ann.room.state.zone === "town");
    await walkTo(36, 15);
    await talkTo("captain_rick");

    assert.deepEqual(standing("hometown"), [4600, "hero"]);
    assert.equal(offers("A job for a hero"), true);
  });
});
