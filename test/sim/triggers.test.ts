import assert from "node:assert/strict";
import { on, scripted } from "../support/scripted.js";
import { assertRate, TIRELESS, where } from "../support/worlds.js";

const say = (text) => ({ say: text });
const echo = (text) => ({ echo: text });

describe("triggers", () => {
  it("speech matches whole words and phrases, in any case", () => {
    const { play, heard } = scripted([on("speech", say("Yes, {player}?"), { value: ["help", "open up"] })]);
    play("say helpful", "say HELP!", "say open the door up", "say please, Open  up");
    assert.deepEqual(heard(), ["Yes, ann?", "Yes, ann?"]);
  });

  it("action hears a built-in command, and can prevent it", () => {
    const { world, play, heard } = scripted([
      on("action", [{ "prevent action": true }, say("No.")], { value: "attack" }),
    ]);
    play("attack host");
    assert.deepEqual([heard(), world.eventsOf("engaged")], [["No."], []]);
  });

  it("action gives a place a command of its own", () => {
    const { ann, heard } = scripted([], { hall: [on("action", echo("Clunk."), { value: "pull lever" })] });
    assert.equal(ann.command("pull rope").ok, false);
    assert.equal(ann.command("pull the lever").ok, true);
    assert.deepEqual(heard(), ["Clunk."]);
  });

  it("player entry and player exit fire once a crossing, for the zone, a place and an NPC in it", () => {
    const { world, play, heard } = scripted([on("player entry", say("npc in")), on("player exit", say("npc out"))], {
      at: [17, 10],
      hall: [on("player entry", echo("hall in")), on("player exit", echo("north"), { value: "north" })],
      actions: [on("player entry", echo("zone in"))],
    });
    for (const line of ["goto 12 10", "goto 13 10", "goto 17 10"]) {
      play(line);
      world.advance(3);
    }
    assert.deepEqual(heard(), ["zone in", "npc in", "hall in", "npc out"]);
  });

  it("player exit keeps a player in, even while the script is still speaking", () => {
    const { world, ann, play } = scripted([
      on("player exit", [{ "prevent action": true }, { delay: 60 }], { value: "east" }),
    ]);
    for (let tries = 0; tries < 3; tries++) {
      play("goto 20 10");
      world.advance(3);
      assert.deepEqual(where(ann.creature), [14, 10]);
    }
  });

  it("entry and exit fire when the owner changes room", () => {
    const { world, heard } = scripted([
      on("spawned", { "walk to": [17, 10] }),
      on("exit", say("out")),
      on("entry", say("in")),
    ]);
    world.advanceUntil(() => heard().length === 2, 20);
    assert.deepEqual(heard().sort(), ["in", "out"]);
  });

  it("engage fires once, combat each round, health below once, and death once", () => {
    const scripts = ["engage", "combat", "death"].map((when) => on(when, { "zone echo": `${when} {cause}` }));
    const { world, play, heard } = scripted([...scripts, on("health below", echo("hurt"), { value: 70 })], {
      host: { damage: 0.1 },
    });
    play("attack host");
    world.advanceUntil(() => world.eventsOf("died").length > 0);
    world.advance(5);
    const times = (text) => heard().filter((line) => line === text).length;
    assert.deepEqual(["engage ann", "hurt", "death ann"].map(times), [1, 1, 1]);
    assert.equal(times("combat ann"), world.eventsOf("hit", "host#1").length);
  });

  it("attacked fires once for a fight that someone else starts, and not for one that it starts", () => {
    const scripts = ["attacked", "engage"].map((when) => on(when, { "zone echo": `${when} {cause}` }));
    const victim = scripted(scripts, { host: { toughness: 1000 } });
    victim.play("attack host");
    victim.world.join("bob").command("attack host");
    victim.world.advance(5);
    assert.equal(victim.world.eventsOf("engaged").length, 2);
    assert.deepEqual(victim.heard().sort(), ["attacked ann", "engage ann"]);
    const bully = scripted(scripts, { host: { isAggressive: true } });
    bully.world.advance(5);
    assert.deepEqual(bully.heard(), ["engage ann"]);
  });

  it("killed names the victim", () => {
    const { world, play, heard } = scripted([on("killed", say("Sleep, {cause}."))], { host: { damage: 1000 } });
    play("attack host");
    world.advanceUntil(() => world.eventsOf("died").length > 0);
    world.advance(1);
    assert.deepEqual(heard(), ["Sleep, ann."]);
  });

  it("receive item and receive money go by their values", () => {
    const { play, heard } = scripted(
      [
        on("player entry", [{ "give object": "key" }, { "give object": "rock" }, { "give coins": { copper: 30 } }]),
        on("receive item", say("The key!"), { value: "key" }),
        on("receive money", say("Generous."), { value: 20 }),
      ],
      { items: { rock: {} } },
    );
    play("look", "give rock to host", "give 5 copper to host", "give key to host", "give 20 copper to host");
    assert.deepEqual(heard(), ["The key!", "Generous."]);
  });

  it("object in room sees what is dropped there, and nothing outside", () => {
    const { world, play, heard } = scripted(
      [on("object in room", [say("Mine."), { "destroy object": "key" }], { value: "key" })],
      {
        at: [17, 10],
        actions: [on("player entry", { "give object": { item: "key", count: 2 } })],
      },
    );
    play("look", "drop key", "goto 12 10");
    world.advance(10);
    assert.deepEqual(heard(), []);
    play("drop key");
    world.advance(20);
    assert.deepEqual(heard(), ["Mine."]);
  });

  it("item used runs the item's script, which can destroy it", () => {
    const key = {
      actions: [on("item used", [echo("{player} turns it."), { destroy: true }]), on("death", echo("Snap."))],
    };
    const { play, heard, carried } = scripted([on("player entry", { "give object": "key" })], { items: { key } });
    play("look", "use key");
    assert.deepEqual([heard(), carried()], [["ann turns it.", "Snap."], []]);
  });

  it("every keeps time, and stops while the zone sleeps", () => {
    const { world, ann } = scripted([on("every", say("tick"), { value: 60 })]);
    world.advance(181);
    ann.leave();
    world.advance(600);
    assert.deepEqual(
      world.eventsOf("said").map(({ t }) => t),
      [60, 120, 180],
    );
  });

  it("hour fires once a day", () => {
    const { world, heard } = scripted([on("hour", say("{time}"), { value: "18:30" })], {
      world: { "day length": 240 },
    });
    world.advance(720);
    assert.deepEqual(heard(), ["18:30", "18:30", "18:30"]);
  });

  it("random fires about every 10 seconds", () => {
    const { world, heard } = scripted([on("random", say("hm"))]);
    world.advance(10_000);
    assert.ok(Math.abs(heard().length - 1000) < 40, `${heard().length}`);
  });

  it("a trigger's chance and an action's chance both apply", () => {
    const { world, heard } = scripted([on("every", [say("a"), { say: "b", chance: 20 }], { value: 1, chance: 50 })]);
    world.advance(4000);
    assertRate(heard().filter((line) => line === "a").length, 4000, 0.5);
    assertRate(heard().filter((line) => line === "b").length, 4000, 0.1);
  });

  it("a creature runs its race's, its class's, its type's and its own scripts", () => {
    const saying = (text) => ({ actions: [on("spawned", say(text))] });
    const { world, heard } = scripted(saying("own").actions, {
      host: { race: "elf", class: "bard", type: "singer" },
      races: { elf: saying("race") },
      classes: { bard: saying("class") },
      npcs: { singer: saying("type") },
    });
    world.advance(1);
    assert.deepEqual(heard(), ["race", "class", "type", "own"]);
  });

  it("cooldown, once and once per player limit a script", () => {
    const { world, play, heard } = scripted(
      [{ cooldown: 10 }, { once: true }, { once: "per player" }].map((limit, index) =>
        on("speech", say(`${index} {player}`), limit),
      ),
      { host: TIRELESS },
    );
    play("say a", "say b");
    world.advance(10);
    world.join("bob").command("say c");
    world.advance(1);
    assert.deepEqual(heard(), ["0 ann", "1 ann", "2 ann", "0 bob", "2 bob"]);
  });
});
