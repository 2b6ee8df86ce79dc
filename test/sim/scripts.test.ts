// biome-ignore-all lint/suspicious/noThenProperty: it is a key of content
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { defineAction, defineCondition, defineTrigger, text, z } from "../../server/index.js";
import { on, scripted } from "../support/scripted.js";
import { assertRate, field, TIRELESS, tiledMap, where } from "../support/worlds.js";

const say = (line) => ({ say: line });
/** The world a second after ann's word has set `steps` off. */
function after(steps, plan) {
  const scene = scripted([on("speech", steps, { value: "go" })], plan);
  scene.play("say go");
  return scene;
}

describe("script actions", () => {
  it("speak, emote and echo, to the room, the zone or one player", () => {
    const scene = scripted([
      on("speech", [
        say("Hi."),
        { emote: "bows." },
        { echo: "room" },
        { "zone echo": "zone" },
        { echo: "you", target: "cause" },
      ]),
    ]);
    scene.world.join("bob");
    scene.world.join("far").command("goto 38 10");
    scene.world.advance(20);
    scene.play("say go");
    assert.deepEqual(scene.heard(), ["Hi.", "host bows.", "room", "zone", "you"]);
    const hearers = scene.world.eventsOf("echoed").map(({ heardBy }) => heardBy.join());
    assert.deepEqual(hearers, ["ann,bob", "ann,bob,far", "ann"]);
  });

  it("attack, cast spell, use skill and interpret command", () => {
    const abilities = { zap: { effects: [{ damage: 3 }], range: 5 }, kick: { effects: [{ damage: 1 }] } };
    const steps = [
      { "cast spell": "zap" },
      { delay: 3 },
      { "use skill": "kick" },
      { "interpret command": "say Had enough, {player}?" },
    ];
    const { world, heard } = after(steps, { abilities });
    world.advance(3);
    assert.deepEqual(
      world.eventsOf("used").map(({ ability, target }) => `${ability} ${target}`),
      ["zap ann", "kick ann"],
    );
    assert.deepEqual(heard(), ["Had enough, ann?"]);
    assert.equal(after({ attack: true }).world.eventsOf("engaged", "host#1")[0].target, "ann");
  });

  it("create NPCs, which go when their time is up", () => {
    const { world, count } = after({ "create mobile": { npc: "wolf", count: 3, at: "yard", lasts: 30 } });
    assert.equal(count("wolf"), 3);
    world.advance(600);
    assert.equal(count("wolf"), 0);
  });

  it("create, give and take items, and give coins", () => {
    const { play, carried, world } = after([
      { "give object": { item: "key", count: 3 } },
      { "take item": { item: "key", count: 2 } },
      { "create object": "key" },
      { "give coins": { silver: 5 } },
    ]);
    assert.deepEqual(carried(), ["key"]);
    play("take key");
    assert.deepEqual(carried(), ["key", "key"]);
    assert.equal(world.eventsOf("gained", "ann").find(({ coin }) => coin === "silver").count, 5);
  });

  it("do not start with a price that cannot be paid, and are not spared a later one by the payer's leaving", () => {
    const short = after([
      { "give object": "key" },
      { "take item": "key" },
      { "take coins": { gold: 1 } },
      say("Paid."),
    ]);
    assert.deepEqual([short.carried(), short.heard()], [[], []]);
    const { world, ann, heard } = after([{ "give object": "key" }, { delay: 5 }, { "take item": "key" }, say("Paid.")]);
    world.watch();
    ann.leave();
    world.advance(10);
    assert.deepEqual(heard(), []);
  });

  it("move, face, and walk to a place before going on", () => {
    const { world, host, heard } = after([{ move: "north" }, { face: "west" }, { "walk to": "yard" }, say("Here.")]);
    world.advanceUntil(() => heard().length > 0, 60);
    assert.deepEqual([where(host), world.eventsOf("faced")[0].direction], [[30, 3], "west"]);
    assert.deepEqual(world.eventsOf("walked", "host#1")[0].path, [[10, 9]]);
  });

  it("teleport the owner, one player or everyone, also to another zone with their bag", () => {
    assert.deepEqual(where(after({ teleport: "yard" }).host), [30, 3]);
    assert.deepEqual(where(after({ "teleport player": [2, 3] }).ann.creature), [2, 3]);
    const { ann, carried } = after([{ "give object": "key" }, { "teleport all": "cave/pit" }], {
      zones: { cave: { places: { pit: [4, 4] } } },
    });
    assert.deepEqual([ann.zone.id, where(ann.creature), carried()], ["cave", [4, 4], ["key"]]);
  });

  it("destroy runs death scripts and despawn does not, and neither leaves a body", () => {
    for (const [word, lines] of [
      ["destroy", ["Poof."]],
      ["despawn", []],
    ]) {
      const { world, play, heard, count } = scripted([on("speech", { [word]: true }), on("death", { echo: "Poof." })]);
      play("say go");
      assert.deepEqual([heard(), count("host"), world.zone().bodies.byId.size], [lines, 0, 0]);
    }
  });

  it("choose one of several by weight", () => {
    const options = [{ weight: 3, do: [say("a")] }, { do: [say("b")] }];
    const { world, heard } = scripted([on("every", { "one of": options }, { value: 1 })]);
    world.advance(2000);
    assertRate(heard().filter((line) => line === "a").length, 2000, 0.75);
  });

  it("pick the nearest, a random match or everyone in a place", () => {
    const spawns = [
      [12, 12],
      [6, 6],
      [20, 10],
    ].map((at) => ({ npc: "wolf", at }));
    const speakers = (as) =>
      after({ say: "Woof.", as }, { spawns })
        .world.eventsOf("said")
        .slice(1)
        .map(({ who }) => who)
        .sort();
    assert.deepEqual(speakers({ nearest: "wolf" }), ["wolf#1"]);
    assert.deepEqual(speakers({ everyone: "wolf", in: "hall" }), ["wolf#1", "wolf#2"]);
    assert.match(speakers({ random: "wolf", in: "hall" }).join(), /^wolf#[12]$/);
  });

  it("keep variables apart by their holder, and put them into text", () => {
    const scopes = ["self", "player", "place", "zone", "world"];
    const steps = [
      ...scopes.map((scope) => ({ "set variable": { name: `${scope}.n`, add: 1 } })),
      say(scopes.map((scope) => `{${scope}.n}`).join("")),
    ];
    const { world, play, heard } = scripted([on("speech", steps, { value: "go" })], {
      spawns: [{ npc: "host", at: [12, 12] }],
    });
    play("say go");
    world.join("bob").command("say go");
    world.advance(1);
    assert.deepEqual(heard(), ["11111", "12222", "21333", "22444"]);
  });
});

describe("script conditions", () => {
  const yes = { level: 1 };
  const no = { level: { above: 5 } };
  const cases = [
    [{ "has item": "key" }, true],
    [{ "has item": { item: "key", count: 2 } }, false],
    [{ "has item": "key", of: "self" }, false],
    [{ race: "elf", of: "self" }, true],
    [{ race: "elf" }, false],
    [{ health: { above: 99 } }, true],
    [{ health: { below: 50 } }, false],
    [{ variable: { name: "self.n", is: 2 } }, true],
    [{ variable: { name: "self.n", above: 2 } }, false],
    [{ time: { from: "22:00", until: 2 } }, true],
    [{ time: { from: 2, until: "10 PM" } }, false],
    [{ near: "player" }, true],
    [{ near: { who: "player", count: 2 } }, false],
    [{ near: "wolf" }, false],
    [{ all: [yes, yes] }, true],
    [{ all: [yes, no] }, false],
    [{ any: [no, yes] }, true],
    [{ any: [no, no] }, false],
    [{ not: no }, true],
    [{ not: { any: [no, yes] } }, false],
  ];
  for (const [test, holds] of cases) {
    it(`${JSON.stringify(test)} is ${holds}`, () => {
      const steps = [
        { "give object": "key" },
        { "set variable": { name: "self.n", to: 2 } },
        { if: test, then: [say("true")], else: [say("false")] },
      ];
      const { heard } = after(steps, { host: { race: "elf" }, races: { elf: {} }, world: { "start time": "23:00" } });
      assert.deepEqual(heard(), [`${holds}`]);
    });
  }
});

describe("a waiting script", () => {
  it("does not start again for the same player, and does for another", () => {
    const { world, play, heard } = after([say("{player}"), { delay: 10 }]);
    play("say go");
    world.join("bob").command("say go");
    world.advance(1);
    assert.deepEqual(heard(), ["ann", "bob"]);
  });

  it("skips an action whose player has gone", () => {
    const { world, ann, heard } = after([{ delay: 5 }, { "give object": "key" }, say("Done.")]);
    world.watch();
    ann.leave();
    world.advance(10);
    assert.deepEqual([heard(), world.eventsOf("gained")], [["Done."], []]);
  });

  it("ends when its owner dies, unless it is a death script", () => {
    const late = (line) => [{ delay: 100 }, { echo: line }];
    const { world, play, heard } = scripted([on("engage", late("alive")), on("death", late("dead"))], {
      host: { toughness: 0.01 },
    });
    play("attack host");
    world.advance(200);
    assert.deepEqual(heard(), ["dead"]);
  });
});

describe("a script on what a player carries", () => {
  const CAVE = { zones: { cave: { places: { pit: [4, 4] } } }, doors: { out: { at: [12, 10], to: "cave/pit" } } };
  const carrying = (actions) =>
    scripted([], { ...CAVE, items: { key: { actions } }, world: { player: { inventory: ["key"] } } });

  it("finishes when they leave the zone, so a used item is still used up", () => {
    const { play, carried, ann } = carrying([on("item used", [{ delay: 60 }, { delay: 60 }, { destroy: true }])]);
    play("use key", "goto out");
    assert.deepEqual([ann.zone.id, carried()], ["cave", []]);
  });

  it("goes on after sending them to another zone, and after destroying its item", () => {
    const { play, carried, ann } = carrying([
      on("item used", [{ "teleport player": "cave/pit" }, { destroy: true }, { "give coins": { gold: 1 } }]),
    ]);
    play("use key");
    assert.deepEqual([ann.zone.id, carried(), ann.bag.coins.get("gold")], ["cave", [], 1]);
  });

  it("answers their commands, and nobody else's", () => {
    const { world, play, carried } = carrying([on("action", { destroy: true }, { value: "rub key" })]);
    const bob = world.join("bob");
    play("rub key");
    assert.deepEqual([carried(), bob.bag.items.size], [[], 1]);
  });
});

describe("a scripted walk", () => {
  const errand = [{ "walk to": "yard" }, say("Here, {player}.")];

  it("goes on over a new map", () => {
    const { world, heard, host, dir } = after(errand);
    writeFileSync(`${dir}/zones/here/map.tmj`, JSON.stringify(tiledMap(field(45, 21))));
    world.reload([`${dir}/zones/here/map.tmj`]);
    world.advanceUntil(() => heard().length > 0, 30);
    assert.deepEqual(where(host), [30, 3]);
  });

  it("ends its script within a second of the walker's going, and leaves it free to run again", () => {
    const hall = [on("speech", [{ echo: "Go." }, { "walk to": "yard", as: { nearest: "host" } }])];
    const { world, play, heard, host } = scripted([], { hall });
    play("say go", "say go");
    assert.deepEqual(heard(), ["Go."]);
    world.zone().spawner.dismiss(host);
    world.advance(1);
    play("say go");
    assert.deepEqual(heard(), ["Go.", "Go."]);
  });

  it("waits while another script has the walker", () => {
    const { world, heard } = after(errand);
    world.join("bob").command("say go");
    world.advance(120);
    assert.deepEqual(heard(), ["Here, ann.", "Here, bob."]);
  });
});

describe("a script's memory", () => {
  it("can hold a name", () => {
    const { heard } = after([{ "set variable": { name: "self.friend", to: "{player}" } }, say("{self.friend}")]);
    assert.deepEqual(heard(), ["ann"]);
  });

  it("stays with it when another script is added above", () => {
    const answer = (value) => on("speech", say(`${value}.`.toUpperCase()), { value, once: "per player" });
    const { world, play, heard, dir } = scripted([answer("gift")]);
    play("say gift");
    writeFileSync(`${dir}/npcs/host.lpml`, JSON.stringify({ name: "host", actions: [answer("hi"), answer("gift")] }));
    world.reload();
    play("say gift", "say hi");
    assert.deepEqual(heard(), ["GIFT.", "HI."]);
  });
});

describe("a script that goes wrong", () => {
  const failures = (world) => world.eventsOf("failed").map(({ what, message }) => `${what}: ${message}`);

  it("A script that triggers itself: is cut and named, directly or through another NPC, and others carry on", () => {
    const parrot = [on("speech", say("Polly!"), { name: "parrot" })];
    const loop = [
      on("speech", { signal: "again" }),
      on("signal", { signal: "again" }, { value: "again", name: "loop" }),
    ];
    for (const [actions, name, copies] of [
      [parrot, "parrot", 1],
      [parrot, "parrot", 8],
      [loop, "loop", 0],
    ]) {
      const { world, play } = scripted(actions, {
        npcs: { wolf: { actions: [on("every", { emote: "pants." }, { value: 1 })] } },
        spawns: [{ npc: "wolf", at: [3, 3] }, ...(copies ? [{ npc: "host", at: "hall", count: copies }] : [])],
      });
      play("say go", "look", "look");
      assert.match(
        failures(world).join("\n"),
        new RegExp(`^the script "${name}" at .*host.lpml:\\d+: .*does not end.*$`),
      );
      assert.equal(world.eventsOf("emoted").length, 3);
      // Two parrots each start a chain of 16.
      if (copies === 1) assert.equal(world.eventsOf("said").filter(({ text }) => text === "Polly!").length, 32);
    }
  });

  it("is cut when a whole crowd answers itself", () => {
    const actions = [on("every", { signal: "all" }, { value: 1 }), on("signal", { signal: "all" }, { value: "all" })];
    const { world, count } = scripted([], {
      rows: field(80),
      npcs: { wolf: { actions } },
      spawns: [{ npc: "wolf", area: [0, 0, 80, 80], count: 2000 }],
    });
    world.advance(2);
    assert.equal(count("wolf"), 2000);
    assert.match(failures(world).join(), /wolf.lpml:\d+: .*does not end/);
  });

  it("is stopped and named when it creates without end", () => {
    const breed = { "create mobile": { npc: "wolf", count: 50 } };
    const { world, count } = scripted([
      on("every", breed, { value: 1 }),
      on("every", { "create object": { item: "key", count: 90 } }, { value: 1 }),
    ]);
    world.advance(30);
    const lying = [...world.zone().bodies.byId.values()].flatMap(({ goods }) => [...goods.items]);
    assert.deepEqual([count("wolf"), lying.length, failures(world).length], [200, 500, 2]);
  });

  it("is stopped when its items make more of themselves", () => {
    const key = {
      actions: [
        on(
          "every",
          [{ "give object": "key", target: "self" }, { "interpret command": "drop all" }, { "create object": "key" }],
          { value: 1 },
        ),
      ],
    };
    const { world } = scripted(
      [on("every", { "give object": { item: "key", count: 20 }, target: "self" }, { value: 1 })],
      { items: { key } },
    );
    world.advance(40);
    const made = new Set([...world.zone().bodies.byId.values()].flatMap(({ goods }) => [...goods.items]));
    assert.ok(made.size > 400 && made.size <= 500, `${made.size}`);
    assert.match(failures(world).join(), /key.lpml:\d+: a zone may hold 500/);
  });

  it("is stopped and named when an action throws, and the next script runs", () => {
    const explode = defineAction({
      name: "explode",
      args: z.literal(true),
      sentence: "Explode.",
      run: () => assert.fail("boom"),
    });
    const { world, play, heard } = scripted(
      [on("speech", [{ explode: true }, say("never")]), on("speech", say("next"))],
      { words: [explode] },
    );
    play("say go");
    assert.deepEqual(heard(), ["next"]);
    assert.match(failures(world).join(), /host.lpml:\d+: boom/);
  });
});

describe("scripts together", () => {
  it("make a boss with two phases and helpers", () => {
    const enraged = { variable: "self.enraged" };
    const { world, play, count } = scripted(
      [
        on(
          "health below",
          [
            { "set variable": { name: "self.enraged", to: true } },
            { "create mobile": { npc: "wolf", count: 2, attack: true } },
          ],
          { value: 50, once: true },
        ),
        on("combat", { "cast spell": "flame" }, { if: enraged }),
        on("death", { despawn: true, target: { everyone: "wolf" } }),
      ],
      {
        host: { damage: 0.1, toughness: 2 },
        npcs: { wolf: TIRELESS },
        abilities: { flame: { effects: [{ damage: 1 }], range: 3 } },
      },
    );
    play("attack host");
    world.advanceUntil(() => count("wolf") === 2);
    assert.deepEqual(world.eventsOf("used"), []);
    world.advanceUntil(() => count("host") === 0);
    world.advance(1);
    assert.ok(world.eventsOf("used").length > 0 && world.eventsOf("hit", "wolf#1").length > 0);
    assert.equal(count("wolf"), 0);
  });

  it("make a scene between two NPCs", () => {
    const { world, heard } = scripted(
      [
        on("player entry", [say("Here, boy!"), { signal: "come" }]),
        on("signal", say("Greet {player}."), { value: "came" }),
      ],
      {
        npcs: {
          wolf: {
            actions: [
              on("signal", [{ "walk to": [10, 11] }, { emote: "sits." }, { signal: "came" }], { value: "come" }),
            ],
          },
        },
        spawns: [{ npc: "wolf", at: [25, 11] }],
      },
    );
    world.advance(30);
    assert.deepEqual(heard(), ["Here, boy!", "wolf sits.", "Greet ann."]);
  });

  it("take a game's own trigger, condition and action", () => {
    const words = [
      defineTrigger({
        name: "playerShouts",
        args: z.never().optional(),
        sentence: "When someone shouts.",
        hasCause: true,
        listen: ({ kernel, population, locator }, raise) =>
          kernel.events.on(
            "said",
            ({ who, text }) => text.endsWith("!") && raise(locator.everyOwner(), { cause: population.get(who) }),
          ),
      }),
      defineCondition({
        name: "named",
        args: z.string(),
        sentence: "They are {value}.",
        isAboutSomeone: true,
        test: (name, { subject }) => subject.name === name,
      }),
      defineAction({
        name: "sing",
        args: text,
        sentence: "Sing {value}.",
        performer: "required",
        run: (line, { stage, performer, fill }) => stage.run(performer, `say ~${fill(line)}~`),
      }),
    ];
    const { world, play, heard } = scripted(
      [on("player shouts", { sing: "Hush, {player}" }, { if: { named: "ann" } })],
      { words },
    );
    play("say hello", "say hello!");
    world.join("bob").command("say hi!");
    world.advance(1);
    assert.deepEqual(heard(), ["~Hush, ann~"]);
  });
});
