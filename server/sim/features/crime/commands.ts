import { ALWAYS, type Command, findNpc, notFound, tell } from "../../core/commands/command.js";
import type { Creature } from "../../core/creatures/creature.js";
import { DONE, refuse } from "../../core/events.js";
import type { Services } from "../../core/needs.js";
import { nearest } from "../../core/space/geometry.js";
import { findBody } from "../items/commands.js";
import type { Fines } from "./fines.js";

/** A sentence or two for each side that wants a player. */
export const describeWarrants = (player: Creature, { fines }: { fines: Fines }) =>
  fines.warrantsFor(player).map(({ name, crimes, remedy }) => `You are wanted by ${name} for ${crimes}. ${remedy}`);

export const steal: Command<Services<"crime">> = {
  words: ["steal", "pickpocket", "rob"],
  usage: "steal from NPC, or steal ITEM from NPC",
  run(actor, text, zone) {
    const [, what = "", name] = /^(?:(?:(.+) )?from )?(.+)$/i.exec(text) ?? [];
    if (!name) return undefined;
    const victim = findNpc(actor, name, zone);
    return victim ? zone.crimeAttempts.steal(actor, victim, what) : notFound(name);
  },
};

export const knockOut: Command<Services<"crime">> = {
  words: ["knockout", "knock"],
  usage: "knock out NPC",
  run(actor, text, zone) {
    const name = text.replace(/^out | out$/i, "");
    if (!name) return undefined;
    const victim = findNpc(actor, name, zone);
    return victim ? zone.crimeAttempts.knockOut(actor, victim) : notFound(name);
  },
};

export const drag: Command<Services<"crime">> = {
  words: ["drag"],
  usage: "drag BODY, or drag to let go",
  run(actor, text, zone) {
    const { dragging, space } = zone;
    if (!text && !dragging.loadOf(actor)) return undefined;
    if (!text) {
      dragging.letGo(actor);
      return DONE;
    }
    const [npc, body] = [findNpc(actor, text, zone), findBody(actor, text, zone)];
    const remains = npc?.isUnconscious ? npc : body && !body.decayed ? body : undefined;
    if (!remains)
      return npc || body ? refuse("wrong-target", "Only the dead and the unconscious can be dragged.") : notFound(text);
    if (!actor.isPlayer) return refuse("not-allowed", "Only a player can do that.");
    return space.terrain.isInReach(actor, remains, 1)
      ? dragging.drag(actor, remains)
      : refuse("too-far", "That is too far away.");
  },
};

export const wanted: Command<Services<"crime">> = {
  words: ["wanted"],
  usage: "wanted",
  ...ALWAYS,
  run: (actor, _text, zone) => tell(actor, describeWarrants(actor, zone).join(" ") || "You are not wanted.", zone),
};

export const payFine: Command<Services<"crime">> = {
  words: ["pay"],
  usage: "pay [GUARD]",
  run(actor, text, zone) {
    const { fines, space, reach } = zone;
    if (fines.warrantsFor(actor).length === 0) return refuse("not-wanted", "You have no fine to pay.");
    const name = text.replace(/^(?:(?:the |my )?fine\b ?)?(?:to )?/i, "");
    const named = name ? findNpc(actor, name, zone) : undefined;
    if (name && !named) return notFound(name);
    if (named && !named.traits.isGuard) return refuse("wrong-target", `${named.name} is no guard.`);
    const isAtHand = (npc: Creature) =>
      npc.traits.isGuard && !npc.isAsleep && !npc.isUnconscious && space.terrain.isInReach(actor, npc, reach);
    const guards = (named ? [named] : space.npcs.near(actor, 2 * reach)).filter(isAtHand);
    const collectors = guards.filter((guard) => fines.billFrom(guard, actor));
    const guard = nearest(actor, collectors) ?? guards[0];
    return guard ? fines.pay(actor, guard) : refuse("too-far", "To pay a fine, go up to a guard who is awake.");
  },
};
