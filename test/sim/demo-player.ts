import assert from "node:assert/strict";
import { visit } from "../support/society.js";

const WORDS_A_SECOND = 3;
/** How long a person takes to notice something and press a key. */
const REACTION = 1;

/** Someone who plays the demo at a person's pace, by typed commands alone. */
export function demoPlayer(world, name) {
  const me = visit(world, name);
  const npcs = () => [...me.zone.population.npcs.values()];
  const distanceTo = ({ x, y }) => Math.hypot(x - me.creature.x, y - me.creature.y);
  const nearestOf = (list) => list.toSorted((one, other) => distanceTo(one) - distanceTo(other))[0];
  const nearest = (kind) => nearestOf(npcs().filter((npc) => npc.kind === kind));
  const healthOf = ({ id }) => me.zone.actor(id).vitals.hp;
  const foes = () => npcs().filter(({ id }) => me.zone.actor(id).target?.id === name);
  const type = (line) => assert.deepEqual(me.command(line), { ok: true }, `"${line}" at ${world.now} s`);
  const tryAny = (...lines) => lines.some((line) => line && me.command(line).ok);
  const deaths = () => world.eventsOf("died", name).length;

  function keepAt(isDone, act = () => {}, seconds = 120) {
    for (const end = world.now + seconds; !isDone(); world.advance(REACTION)) {
      assert.ok(world.now < end, `${name}, in ${me.zone.id} at ${world.now} s, never got to ${isDone}`);
      act();
    }
  }

  function strike({ id }, ...abilities) {
    const isHurt = healthOf(me.creature) < 55;
    if (healthOf(me.creature) < 35) tryAny("use tonic");
    tryAny(isHurt && "use mend", ...abilities.map((ability) => `use ${ability} ${id}`));
    if (me.zone.actor(name).target?.id !== id) tryAny(`attack ${id}`);
  }

  /** Does `act` whenever nothing is attacking. */
  const pressOn = (isDone, act) =>
    keepAt(
      () => isDone() && foes().length === 0,
      () => (foes().length > 0 ? strike(nearestOf(foes()), "kick", "fire_bolt") : act()),
    );

  function read() {
    const page = me.page();
    if (page) world.advance([page.text, ...me.choices()].join(" ").split(" ").length / WORDS_A_SECOND);
  }

  function choose(...choices) {
    for (const words of choices) {
      assert.ok(
        me.page() && me.pick(words).ok,
        `"${words}" is not among: ${me.page() ? me.choices() : JSON.stringify(world.eventsOf("parted", name).at(-1))}`,
      );
      read();
    }
  }

  const towards = (npc) => npc && `goto ${npc.x} ${npc.y}`;

  function talk(kind, ...choices) {
    pressOn(
      () => me.page()?.npc.kind === kind,
      () => tryAny(`approach ${kind} talk`, towards(nearest(kind))),
    );
    read();
    for (const words of choices) {
      // Someone who is due elsewhere breaks off, and a player would catch them up and begin again.
      if (!me.page() && world.eventsOf("parted", name).at(-1)?.reason === "busy") return talk(kind, ...choices);
      choose(words);
    }
  }

  function travel(door, zone) {
    me.command("bye");
    pressOn(
      () => me.zone.id === zone,
      () => tryAny(`goto ${door}`),
    );
  }

  function slay(kind, isDone) {
    me.command("bye");
    pressOn(isDone, () => tryAny(`attack ${kind}`, towards(nearest(kind))));
    tryAny("take");
  }

  const rest = () =>
    pressOn(
      () => healthOf(me.creature) > 95 && me.zone.actor(name).vitals.sp > 90,
      () => {},
    );
  const stepOf = (quest) => (me.creature.sheet.story.underway.get(quest)?.step ?? -1) + 1;
  const hasDone = (quest) => me.creature.sheet.story.finished.has(quest);
  return Object.assign(me, {
    ...{ type, tryAny, keepAt, pressOn, strike, read, choose, talk, travel, slay, rest },
    ...{ nearest, healthOf, deaths, stepOf, hasDone },
  });
}

/** Something that a careless or cheating player might type where they stand. */
export function randomLine(player, random) {
  const { zone, creature, bag } = player;
  const pick = (things) => random.pick([...things]);
  const near = (index, range) => pick(index.near(creature, range))?.id ?? "nobody";
  const [npc, neighbour, other] = [near(zone.space.npcs, 12), near(zone.space.npcs, 3), near(zone.space.players, 3)];
  const item = pick(bag.items)?.key ?? "nothing";
  const choices = player.page()?.choices.length;
  if (choices && random.chance(70)) return `choose ${1 + random.below(choices)}`;
  return pick([
    ...Array(5).fill(`approach ${npc} talk`),
    ...Array(2).fill(`goto ${pick(zone.places.keys())}`),
    `goto ${pick(zone.definition.doors)?.name}`,
    `${pick(["attack", "attack", "attack", "murder", "follow"])} ${npc}`,
    `approach ${npc} ${pick(["shop", "shop", "steal", "knockout", "drag"])}`,
    `use ${pick(["kick", "fire_bolt", "mend", "dispel", item, item])}`,
    `give ${pick([item, "3 copper", "1 silver"])} to ${pick([neighbour, other])}`,
    `${pick(["drop", "sell", "sell", "wear"])} ${item}`,
    `buy ${pick(["tonic", "apple", "helmet", "bread"])}`,
    `approach ${near(zone.bodies.index, 8)} take`,
    `abandon ${pick(creature.sheet.story.underway.keys())}`,
    `say ${pick(["hello", "who took the bell", "yes", "help", "ferry"])}`,
    pick(["take", "accept", "pay", "bye", "stop", "drop coins"]),
  ]);
}
