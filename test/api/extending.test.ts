import assert from "node:assert/strict";
import {
  createServer,
  defineAction,
  defineBehaviour,
  defineCommand,
  defineContent,
  defineFeature,
  defineTrigger,
  goNear,
  inTurn,
  loadContent,
  pause,
  perform,
  refuse,
  withinTime,
  z,
} from "../../server/index.js";
import { testRoom, testServer, testWorld } from "../../server/testing/index.js";
import { hostRoom } from "../attach/support.js";
import { afterTest } from "../support/cleanup.js";
import { tempFolder } from "../support/temp-folder.js";

const fail = () => assert.fail("oops");

/** A hen at the west end of a yard, whose east end is walled off. */
const yard = (feature, rest = {}) =>
  defineContent({
    features: [defineFeature({ name: "test", ...feature })],
    grid: ["....................#..", "....................#.."],
    npcs: { hen: { name: "hen" } },
    spawns: [{ npc: "hen", at: [1, 1] }],
    ...rest,
  });

function behaving(definition) {
  const behaviours = [defineBehaviour({ name: "peck", score: 50, cooldown: 1000, ...definition })];
  return testWorld(yard({ behaviours })).watch();
}

const said = (world) => world.eventsOf("said").map(({ text }) => text);
const failures = (world) => [...new Set(world.eventsOf("failed").map(({ what, message }) => `${what}: ${message}`))];

describe("a game's behaviour", () => {
  it("takes its steps in turn, and stops once", () => {
    const stops = [];
    const world = behaving({
      start: () =>
        inTurn(
          goNear({ x: 10, y: 1 }, 0),
          perform((npc, zone) => zone.run(npc, `say ${npc.x}`)),
          perform("goto 4 1"),
          withinTime(2, pause(500)),
          perform((npc) => perform(`say ${npc.x}`)),
        ),
      stop: (_npc, zone) => stops.push(zone.now),
    });
    world.advance(60);
    assert.deepEqual(said(world), ["10", "4"]);
    assert.deepEqual(stops, [world.eventsOf("said")[1].t]);
  });

  it("ends if it cannot get where it is going", () => {
    let stops = 0;
    const world = behaving({ start: () => inTurn(goNear({ x: 22, y: 0 }), perform("say here")), stop: () => stops++ });
    world.advance(60);
    assert.deepEqual([said(world), stops], [[], 1]);
  });

  it("lasts with no step until a fight outscores it, and leaves no step behind", () => {
    const log = [];
    const world = behaving({ score: 25, start: () => void log.push("start"), stop: () => log.push("stop") });
    world.advance(60);
    assert.deepEqual(log, ["start"]);
    world.join("ann", { at: [2, 1] }).command("attack hen");
    world.advance(1);
    assert.deepEqual(log, ["start", "stop"]);

    let isWanted = true;
    const other = behaving({ when: () => isWanted, start: () => inTurn(pause(5), perform("say late")) });
    other.advance(2);
    isWanted = false;
    other.advance(60);
    assert.deepEqual(said(other), []);
  });

  it("rests between turns", () => {
    const world = behaving({ cooldown: 10, start: () => perform("say cluck") });
    world.advance(30);
    assert.equal(said(world).length, 3);
  });

  it("is not asked of an NPC without its key", () => {
    const world = behaving({ key: "pack", when: fail, start: fail });
    world.advance(60);
    assert.deepEqual([failures(world), world.eventsOf("decided")], [[], []]);
  });

  const broken = {
    when: { when: fail },
    score: { score: fail },
    start: { start: fail },
    stop: { stop: fail },
    "a step": { start: () => inTurn(pause(1), perform(fail)) },
  };
  for (const [part, definition] of Object.entries(broken)) {
    it(`fails alone if \`${part}\` throws`, () => {
      const world = behaving({ start: () => pause(1), ...definition });
      world.advance(10);
      assert.deepEqual(failures(world), ['the behaviour "peck": oops']);
      assert.equal(world.actor("hen#1").why().decision, undefined);
    });
  }

  it("names a wrong step", () => {
    const wrong = [
      [() => goNear("moon"), /"moon" is no creature, tile or place/],
      [() => goNear({ x: 99, y: 0 }), /is no creature, tile or place/],
      [() => pause(-1), /pause's seconds/],
      [() => inTurn(pause(1), "say hi"), /must be a step/],
      [() => [pause(1), pause(2)], /must be given to inTurn/],
      [(npc, zone) => goNear(zone.actor(npc.id)), /an actor is no creature/],
      [(npc, zone) => zone.run(npc.id, "say hi"), /`run` needs a creature/],
      [(_npc, zone) => zone.on("siad", fail), /No feature declares the event "siad"/],
      [() => perform(5), /must be a command or a function/],
    ];
    for (const [start, pattern] of wrong) {
      const world = behaving({ start });
      world.advance(1);
      assert.match(failures(world).join(), pattern);
    }
  });
});

describe("a game's feature", () => {
  it("has commands with aliases, help and the usual obstacles, which fail alone", () => {
    const commands = [
      defineCommand({ name: "holler", aliases: ["hl"], run: (who, text, zone) => zone.run(who, `say ${text}`) }),
      defineCommand({ name: "smite", isForOperators: true, run() {} }),
      defineCommand({ name: "trip", run: fail }),
    ];
    const world = testWorld(yard({ commands }));
    const ann = world.join("ann");
    assert.deepEqual(
      ["HL hello", "smite", "trip", "help"].map((line) => ann.command(line).reason),
      [undefined, "not-allowed", "busy", undefined],
    );
    assert.deepEqual([said(world), failures(world)], [["hello"], ['the command "trip": oops']]);
    assert.match(world.eventsOf("told")[0].text, /; holler; trip;/);
  });

  it("is told of a refusal that has no message", () => {
    const world = testWorld(yard({ commands: [defineCommand({ name: "sulk", run: () => refuse("No.") })] }));
    assert.equal(world.join("ann").command("sulk").reason, "busy");
    assert.match(failures(world).join(), /the command "sulk": refuse\(reason, message\).*at message/s);
  });

  it("cannot listen to a whole server for an event that does not exist", () => {
    const server = createServer({ content: yard({}), database: ":memory:" });
    afterTest(() => server.close());
    assert.throws(() => server.on("siad", fail), /No feature declares the event "siad"/);
  });

  it("sets off scripts with a trigger of its own", () => {
    const listen = (stage, raise) => stage.after(5, () => raise(stage.locator.ownersOf(stage.population.get("hen#1"))));
    const words = [defineTrigger({ name: "dawn", args: z.undefined().optional(), sentence: "Day breaks.", listen })];
    const npcs = { hen: { name: "hen", actions: [{ when: "dawn", do: [{ say: "Cluck." }] }] } };
    const world = testWorld(yard({ words }, { npcs })).watch();
    world.advance(10);
    assert.deepEqual(said(world), ["Cluck."]);
  });

  it("is told if its trigger throws as it begins to listen", () => {
    const words = [defineTrigger({ name: "dawn", args: z.undefined().optional(), sentence: "", listen: fail })];
    const npcs = { hen: { name: "hen", actions: [{ when: "dawn", do: [{ say: "Cluck." }] }] } };
    const world = testWorld(yard({ words }, { npcs })).watch();
    world.advance(1);
    assert.deepEqual(failures(world), ['the trigger "dawn": oops']);
  });

  it("reads its rules, and has timers that outlast a throw until they are cancelled", () => {
    const times = [];
    const install = (zone) => {
      const cancel = zone.every(zone.rules.period, () => fail(times.push(zone.now)));
      zone.after(7, cancel);
      fail();
    };
    const keys = { rules: { period: z.number().default(1) } };
    const world = testWorld(yard({ keys, install }, { world: { rules: { period: 3 } } })).watch();
    world.advance(60);
    assert.deepEqual(times, [3, 6]);
    assert.deepEqual(failures(world), ['the feature "test": oops', "a timer: oops"]);
  });

  it("checks each NPC with what it inherits, and a mistake stops the load", () => {
    const keys = { npc: { lays: z.number().optional() } };
    const check = ({ lays, gender }) => lays && gender === "male" && { key: "lays", message: "a cock lays no eggs." };
    const hen = { name: "hen", lays: 2 };
    assert.doesNotThrow(() => yard({ keys, check }, { npcs: { hen } }));
    const npcs = { hen, cock: { type: "hen", name: "cock", gender: "male" } };
    assert.throws(() => yard({ keys, check }, { npcs }), /cock.*a cock lays no eggs/);
  });

  it("is refused if it is wrong, with the cause", () => {
    const run = () => {};
    const word = defineAction({ name: "say", args: z.string(), sentence: "", run });
    const wrong = [
      [() => defineBehaviour({ name: "a", start: run }), /behaviour "a".*number or a function.*score/s],
      [() => defineCommand({ name: "Two words", run }), /one word, in lower case/],
      [() => defineCommand({ name: "a", async run() {} }), /cannot be async/],
      [() => defineFeature({ name: "a", behaviors: [] }), /feature "a".*"behaviors"/s],
      [() => defineFeature({ name: "a", commands: [{ name: "b", run }] }), /must come from defineCommand/],
      [() => defineFeature({ name: "a", events: { rang: {} } }), /events\.rang\.audience/],
      [() => defineFeature({ name: "a", keys: { npc: { size: 3 } } }), /must be a schema/],
      [() => defineFeature({ name: "a", keys: { npc: { "is big": z.boolean() } } }), /must be in camel case/],
      [() => defineAction({ name: "a", args: z.string(), sentence: "" }), /action "a".*must be a function.*run/s],
      [() => yard({ keys: { npc: { level: z.number() } } }), /"level" is defined twice/],
      [() => yard({ behaviours: [defineBehaviour({ name: "a", key: "apetite", score: 1, start: run })] }), /"apetite"/],
      [() => yard({ keys: { npc: { leash: z.number() } } }), /"leash" is defined twice/],
      [() => yard({ keys: { npc: { fleeat: z.number().optional() } } }), /"fleeat" is defined twice/],
      [() => yard({ needs: ["weather"] }), /needs "weather"/],
      [() => yard({ commands: [defineCommand({ name: "say", run })] }), /command "say" is defined twice/],
      [() => yard({ behaviours: [defineBehaviour({ name: "fight", score: 1, start: run })] }), /"fight" is defined/],
      [() => yard({}, { features: [{ name: "a" }] }), /must come from defineFeature/],
      [() => yard({ words: [word] }), /"say" has a name that is taken/],
    ];
    for (const [define, pattern] of wrong) assert.throws(define, pattern);
  });

  it("cannot save or raise what could not be read back", () => {
    const world = testWorld(yard({})).watch();
    const [zone, hen] = [world.zone(), world.npc("hen#1")];
    assert.throws(() => zone.setVariable(hen, "a", Number.NaN), /and not NaN/);
    assert.throws(() => zone.setVariable(hen, "a", {}), /can hold a number/);
    assert.throws(() => zone.setVariable("world", "plot:act", 1), /cannot name a variable/);
    assert.throws(() => zone.getVariable("hen#1", "a"), /needs a creature/);
    assert.throws(() => zone.emit("rang", hen, {}), /No feature declares/);
    assert.throws(() => zone.emit("told", hen, { type: "x" }), /has "type" already/);
    assert.throws(() => zone.emit("told", "hen#1", {}), /needs a creature/);
    assert.throws(() => zone.emit("told", hen, { seen: [{ by: hen }] }), /only plain data, and "by" is not/);
    assert.deepEqual(world.eventsOf("told"), []);
  });

  it("raises an event with its fields as they are at that moment", () => {
    const world = testWorld(yard({ events: { laid: { audience: "onlookers", durable: false } } })).watch();
    const eggs = [{ size: 1, mark: null }];
    world.zone().emit("laid", world.npc("hen#1"), { eggs });
    eggs.pop();
    assert.deepEqual(world.eventsOf("laid")[0].eggs, [{ size: 1, mark: null }]);
  });

  it("keeps a player's variables through a door and a later visit", () => {
    const world = testWorld("content");
    const ann = world.join("ann", { zone: "town", at: [17, 15] });
    ann.zone.setVariable(ann.creature, "thirst", 7);
    ann.command("goto 17 14");
    world.advanceUntil(() => ann.zone.id === "inn", 10);
    ann.leave();
    const again = world.join("ann");
    assert.equal(again.zone.getVariable(again.creature, "Thirst"), 7);
  });

  it("runs in a game's own room, which hears its events and saves its variables", async () => {
    const run = (who, _text, zone) => zone.emit("knelt", who, { times: zone.addToVariable(who, "prayers", 1) });
    const events = { knelt: { audience: "who", durable: true } };
    const content = yard({ events, commands: [defineCommand({ name: "kneel", run })] });
    const heard = [];
    let saved;
    const game = await testRoom(hostRoom(content, { identify: () => ({ saved }) }));
    afterTest(() => game.close());
    for (const room of [game.room, await game.createRoom()]) {
      room.npcs.on("knelt", ({ times }) => heard.push(times));
      await game.join({ x: 5, y: 1 }, room);
      room.npcs.command(room.clients[0], "kneel");
      saved = room.npcs.save(room.clients[0]);
    }
    assert.deepEqual(heard, [1, 2]);
  });

  it("finds the variables of its zone and of the world after a restart, even one without it", async () => {
    const starts = [];
    const install = (zone) => starts.push(["zone", "world"].map((holder) => zone.addToVariable(holder, "starts", 1)));
    const [data, counting] = [tempFolder(), defineFeature({ name: "counting", install })];
    for (const features of [[counting], [], [counting]]) {
      const server = await testServer(loadContent("starter", { features }), { data });
      afterTest(() => server.close());
      await server.join(`player${starts.length}${features.length}`);
      await server.close();
    }
    assert.deepEqual(starts, [
      [1, 1],
      [2, 2],
    ]);
  });
});
