import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { on, scripted, scriptedFolder } from "../support/scripted.js";
import { problemsOf, TIRELESS, where } from "../support/worlds.js";

describe("what Basternae describes", () => {
  it("an NPC that is attacked speaks, waits, and calls up helpers by their numbers", () => {
    const helpers = [8192, 8193, 8194];
    const steps = [
      { say: "One." },
      { delay: 2 },
      ...helpers.map((id) => ({ "create mobile": id })),
      { delay: 1 },
      { say: "Two." },
    ];
    const npcs = Object.fromEntries(helpers.map((id) => [id, {}]));
    const { world, ann } = scripted([on("engage", steps)], { npcs, host: TIRELESS });
    ann.command("attack host");
    world.advance(10);
    assert.deepEqual(
      world.events.filter(({ type }) => /said|spawned/.test(type)).map(({ t, who, text }) => `${t} ${text ?? who}`),
      ["0 host#1", "0 One.", "2 8192#1", "2 8193#1", "2 8194#1", "3 Two."],
    );
  });

  it("a doorkeeper bars one direction or one door, and no other", () => {
    const doors = { cellar: { at: [12, 12], to: "cave" }, well: { at: [13, 12], to: "cave" } };
    const isLetThrough = (value, goal) => {
      const bar = on("player exit", [{ "prevent action": true }, { say: "No." }], { value });
      const { world, ann, heard } = scripted([bar], { doors, zones: { cave: {} } });
      ann.command(`goto ${goal}`);
      world.advance(5);
      const isOut = ann.zone.id === "cave" || !ann.zone.places.get("hall").has(ann.creature);
      assert.deepEqual(heard(), isOut ? [] : ["No."]);
      return isOut;
    };
    assert.deepEqual(
      [
        ["north", "11 2"],
        ["north", "11 18"],
        ["cellar", "cellar"],
        ["cellar", "well"],
        [undefined, "11 18"],
      ].map((way) => isLetThrough(...way)),
      [false, true, false, true, false],
    );
  });

  it("a beast eats a corpse in its room, and burps three seconds later", () => {
    const steps = [{ "destroy object": "corpse" }, { echo: "Crunch." }, { delay: 3 }, { "interpret command": "burp" }];
    const { world, play } = scripted([on("object in room", steps, { value: "corpse" })], {
      spawns: [{ npc: "wolf", at: [12, 10] }],
      npcs: { wolf: { toughness: 0.01 } },
    });
    play("attack wolf");
    world.advance(10);
    const [[echo], [burp]] = [world.eventsOf("echoed"), world.eventsOf("emoted")];
    assert.deepEqual([world.zone().bodies.byId.size, burp.text, Math.round(burp.t - echo.t)], [0, "host burps.", 3]);
  });

  it("destroy object looks in the room first, and then in the NPC's bag", () => {
    const { world, play, host } = scripted([on("speech", { "destroy object": 23 })], {
      items: { 23: { name: "bone" } },
      host: { inventory: [23] },
      world: { player: { inventory: [23] } },
    });
    const { bodies, inventories } = world.zone();
    const after = (line) => [play(line), bodies.byId.size, inventories.bagOf(host).items.size].slice(1);
    assert.deepEqual(["drop bone", "say eat", "say eat"].map(after), [
      [1, 1],
      [0, 1],
      [0, 0],
    ]);
  });

  it("teleport all takes every player in the room to a room with a number, and leaves the rest", () => {
    const { world, ann, play } = scripted([on("speech", { "teleport all": 3001 })], { places: { 3001: [30, 15] } });
    const others = [world.join("bob"), world.join("cy", { at: [16, 10] })];
    play("say go");
    assert.deepEqual(
      [ann, ...others].map(({ creature }) => where(creature)),
      [
        [30, 15],
        [30, 15],
        [16, 10],
      ],
    );
  });

  it("interpret command takes a skill with its target, and a social", () => {
    const lines = ["kick wolf", "jump"].map((line) => ({ "interpret command": line }));
    const { world, play, heard } = scripted([on("speech", lines)], {
      abilities: { kick: { kind: "skill", effects: [{ damage: 1 }] } },
      host: { abilities: ["kick"] },
      spawns: [{ npc: "wolf", at: [9, 10] }],
    });
    play("say go");
    assert.deepEqual(
      [world.eventsOf("hit")[0].weapon, world.eventsOf("hit")[0].target, heard()],
      ["kick", "wolf#1", ["host jumps."]],
    );
  });

  it("a zone's own NPCs and scripts go when its folder does", () => {
    const imp = { name: "imp", actions: [on("every", { say: "Hot." }, { value: 1 })] };
    const { dir, world, heard } = scripted([], {
      zones: { fire: { spawns: [{ npc: "imp", at: [1, 1] }] } },
      files: { "zones/fire/npcs/imp.lpml": imp },
    });
    world.watch("fire").advance(2);
    rmSync(`${dir}/zones/fire`, { recursive: true });
    world.reload();
    world.advance(10);
    assert.deepEqual([heard(), world.zone().content.scripts.all.size], [["Hot.", "Hot."], 0]);
  });

  it("the world's rules say how often random comes, and how deep a chain may go", () => {
    const { world, heard } = scripted([on("random", { emote: "hums." })], { world: { rules: { "random every": 2 } } });
    world.advance(2000);
    assert.ok(Math.abs(heard().length - 1000) < 40, `${heard().length}`);
    const loop = [
      on("spawned", { signal: "again" }),
      on("signal", [{ emote: "hums." }, { signal: "again" }], { value: "again" }),
    ];
    assert.equal(scripted(loop, { world: { rules: { "chain depth": 5 } } }).heard().length, 4);
  });

  describe("a spell with instructions of its own", () => {
    const casting = (smith, rules) => ({
      abilities: { smith },
      host: TIRELESS,
      world: { player: { ...TIRELESS, abilities: ["smith"] }, ...(rules && { rules }) },
    });

    it("runs them for its user and its target, and takes a saved file", () => {
      const { dir, world, play, carried } = scripted([], casting({ do: [{ echo: "{self} on {cause}" }] }));
      play("cast smith host");
      writeFileSync(`${dir}/abilities/smith.lpml`, '{ name: "smith", target: "self", do: [{ give object: "key" }] }');
      world.reload();
      play("cast smith");
      assert.deepEqual([world.eventsOf("echoed").map(({ text }) => text), carried()], [["ann on host"], ["key"]]);
    });

    it("is chosen by an NPC, and does nothing when it misses", () => {
      const never = { "min hit chance": 0, "max hit chance": 0 };
      const outcomes = [undefined, never].map((rules) => {
        const smith = { kind: "skill", likelihood: 100, cooldown: 600, do: [{ say: "Ha." }] };
        const host = { ...TIRELESS, isAggressive: true, abilities: ["smith"] };
        const { world, heard } = scripted([], { ...casting(smith, rules), host });
        world.advance(10);
        return [world.eventsOf("used", "host#1").length, heard()];
      });
      assert.deepEqual(outcomes, [
        [1, ["Ha."]],
        [1, []],
      ]);
    });

    it("is cut short if it casts itself, and is checked like any script", () => {
      const again = { "cast spell": "smith" };
      const { world, ann } = scripted([], casting({ target: "self", do: [again, again] }));
      ann.command("cast smith");
      assert.match(world.eventsOf("failed")[0].message, /does not end/);
      const problemOf = (smith) => problemsOf(scriptedFolder([], casting(smith)))[0];
      assert.match(
        problemOf({ do: [{ "give object": "kye" }] }),
        /^abilities\/smith.lpml:\d+:\d+: there is no item "kye"/,
      );
      assert.match(problemOf({}), /needs "effects" or "do"/);
    });
  });
});
