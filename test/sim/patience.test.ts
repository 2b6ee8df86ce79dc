import assert from "node:assert/strict";
import { testWorld } from "../../server/testing/index.js";
import { demoContent as content } from "../support/demo.js";
import { on } from "../support/scripted.js";
import { town, visit } from "../support/society.js";
import { FARMER, village } from "../support/village.js";
import { demoPlayer } from "./demo-player.js";

const partings = (world) => world.eventsOf("parted").filter(({ reason }) => reason === "busy");

/** Each of `players` talks to an NPC whenever they can, and never falls silent. */
function pester(world, players, npc, isOver, limit) {
  const start = world.now;
  for (; !isOver() && world.now < start + limit; world.advance(0.5))
    for (const player of players) player.command(player.page() ? "say hm" : `approach ${npc} talk`);
  return world.now - start;
}

describe("a person's patience", () => {
  function talkAt(time, hob, seconds) {
    const { world, until } = village({ hob });
    until(time);
    const ann = visit(world, "ann", { zone: "farm", at: [9, 5] });
    pester(world, [ann], "hob", () => partings(world).length > 0, seconds);
    return partings(world)[0]?.t;
  }
  const doing = (...deeds) => ({
    ...FARMER,
    routine: deeds.map((deed, index) => ({ at: "farm/barn", from: `0${2 + index}:00`, do: deed })),
  });

  it("has no end while they have nowhere to be, though their work changes", () => {
    assert.equal(talkAt("2:10", doing("milk", "muck"), 300), undefined);
  });

  it("ends soon after they become due in mid-talk", () => {
    const time = talkAt("2:10", FARMER, 400);
    assert.ok(time > 340 && time < 360, `${time}`);
  });

  it("ends a minute past closing for one who serves", () => {
    assert.equal(Math.floor(talkAt("2:10", doing("serve", "sleep"), 300)), 240);
  });

  it("does not start afresh for friends who take turns", () => {
    const { world, until, zonesOf } = village();
    until("5:40");
    const friends = ["ann", "bob"].map((name) => visit(world, name, { zone: "farm", at: [9, 5] }));
    for (let turn = 0; turn < 10; turn++) {
      friends[turn % 2].command("talk hob");
      friends[1 - (turn % 2)].command("bye");
      world.advance(4);
    }
    assert.deepEqual(zonesOf().includes("farm"), false);
  });
});

describe("an NPC that is wanted by another player", () => {
  const seeker = { greeting: "Hello.", actions: [on("speech", [{ seek: true }], { value: "come" })] };

  it("breaks off a talk to seek them, but only the first time", () => {
    const { world, ann } = town({ host: seeker });
    const bob = visit(world, "bob", { at: [15, 10] });
    ann.command("talk host");
    bob.command("say come");
    assert.ok(pester(world, [ann], "host", bob.page, 60) < 25);
    bob.command("bye");
    pester(world, [ann], "host", ann.page, 20);
    bob.command("say come");
    pester(world, [ann], "host", () => false, 100);
    assert.equal(partings(world).length, 1);
  });

  it("seeks each of two who call at once", () => {
    const { world } = town({ host: seeker });
    for (const name of ["bob", "cy"]) visit(world, name, { at: [15, 10] }).command("say come");
    world.advance(30);
    assert.deepEqual(
      world.eventsOf("talked").map(({ who }) => who),
      ["bob", "cy"],
    );
  });

  it("breaks off a talk to lead them somewhere", () => {
    const actions = [on("speech", [{ "interpret command": "escort {player} to 16 10" }], { value: "lead" })];
    const { world, ann } = town({ host: { greeting: "Hello.", actions } });
    ann.command("talk host");
    visit(world, "bob", { at: [13, 11] }).command("say lead");
    assert.ok(pester(world, [ann], "host", () => world.eventsOf("escorted").length > 0, 60) < 30);
  });
});

describe("in the demo", () => {
  const onQuest = (world, name, quest) => {
    const player = demoPlayer(world, name);
    player.zone.quests.start(player.creature, player.zone.quests.all.get(quest));
    return player;
  };

  it("Fenn gets to the tomb, however two players keep him talking", () => {
    const world = testWorld(content, { seed: 1 });
    const [ann, ...others] = ["ann", "bob", "cy"].map((name) => onQuest(world, name, "goodnight_bell"));
    const { zone, creature } = ann;
    for (let step = 1; step < 6; step++) zone.quests.credit(zone.quests.taskIn(creature, "goodnight_bell"));
    for (const player of [ann, ...others])
      player.zone.players.send(player.creature, "theatre", zone.locator.locate("theatre/prompt desk").spot);
    world.advance(1);
    pester(world, others, "prompter", () => false, 30);
    ann.talk("prompter", "You took the bell", "Follow him");
    const hasLeft = () => !world.zone("theatre").population.npcs.has("prompter#1");
    assert.ok(pester(world, others, "prompter", hasLeft, 120) < 30);
    world.advanceUntil(() => ann.stepOf("goodnight_bell") === 7, 60);
  });

  function withPip() {
    const world = testWorld(content, { seed: 1 });
    const [ann, bob, cy] = ["ann", "bob", "cy"].map((name) => onQuest(world, name, "counting_sheep"));
    ann.talk("child", "Follow me");
    return { world, ann, bob, cy, leader: () => world.zone().escorts.leaderOf(world.npc("child#1"))?.id };
  }

  it("Pip leaves a player who stands still for those who asked, in turn", () => {
    const { world, ann, bob, cy, leader } = withPip();
    for (const player of [cy, bob]) player.command("approach child talk");
    world.advanceUntil(() => world.eventsOf("told", "bob").length > 0, 20);
    assert.match(world.eventsOf("told", "bob")[0].text, /Pip is following ann/);
    pester(world, [ann, cy], "child", () => leader() === "bob", 21);
    bob.command("goto pasture");
    pester(world, [ann, cy], "child", () => bob.hasDone("counting_sheep"), 40);
    assert.ok(bob.hasDone("counting_sheep"));
  });

  it("Pip goes home from a player who keeps her where the others have not found her", () => {
    const { world, leader } = withPip();
    world.advance(31);
    assert.equal(leader(), undefined);
  });
});
