import type { Creature } from "../body/creature.js";
import type { Fines } from "../crime/fines.js";
import { DONE, refuse } from "../kernel/outcome.js";
import { nearest } from "../space/geometry.js";
import { ALWAYS, type Command, findNpc, notFound, type Scene, tell } from "./command.js";
import { findBody } from "./taking.js";

declare module "./command.js" {
  interface Scene {
    readonly fines: Fines;
  }
}

/** A sentence or two for each side that wants a player. */
export const describeWarrants = (player: Creature, { fines }: Scene) =>
  fines.warrantsFor(player).map(({ name, crimes, remedy }) => `You are wanted by ${name} for ${crimes}. ${remedy}`);

const steal: Command = {
  words: ["steal", "pickpocket", "rob"],
  usage: "steal from NPC, or steal ITEM from NPC",
  run(actor, text, scene) {
    const [, what = "", name] = /^(?:(?:(.+) )?from )?(.+)$/i.exec(text) ?? [];
    if (!name) return undefined;
    const victim = findNpc(actor, name, scene);
    return victim ? scene.misdeeds.steal(actor, victim, what) : notFound(name);
  },
};

const knockOut: Command = {
  words: ["knockout", "knock"],
  usage: "knock out NPC",
  run(actor, text, scene) {
    const name = text.replace(/^out | out$/i, "");
    if (!name) return undefined;
    const victim = findNpc(actor, name, scene);
    return victim ? scene.misdeeds.knockOut(actor, victim) : notFound(name);
  },
};

const drag: Command = {
  words: ["drag"],
  usage: "drag BODY, or drag to let go",
  run(actor, text, scene) {
    const { dragging, space } = scene;
    if (!text && !dragging.loadOf(actor)) return undefined;
    if (!text) {
      dragging.letGo(actor);
      return DONE;
    }
    const [npc, body] = [findNpc(actor, text, scene), findBody(actor, text, scene)];
    const remains = npc?.isUnconscious ? npc : body && !body.decayed ? body : undefined;
    if (!remains)
      return npc || body ? refuse("wrong-target", "Only the dead and the unconscious can be dragged.") : notFound(text);
    if (!actor.isPlayer) return refuse("not-allowed", "Only a player can do that.");
    return space.terrain.isInReach(actor, remains, 1)
      ? dragging.drag(actor, remains)
      : refuse("too-far", "That is too far away.");
  },
};

const wanted: Command = {
  words: ["wanted"],
  usage: "wanted",
  ...ALWAYS,
  run: (actor, _text, scene) => tell(actor, describeWarrants(actor, scene).join(" ") || "You are not wanted.", scene),
};

const pay: Command = {
  words: ["pay"],
  usage: "pay [GUARD]",
  run(actor, text, scene) {
    const { fines, space, reach } = scene;
    if (fines.warrantsFor(actor).length === 0) return refuse("not-wanted", "You have no fine to pay.");
    const name = text.replace(/^(?:(?:the |my )?fine\b ?)?(?:to )?/i, "");
    const named = name ? findNpc(actor, name, scene) : undefined;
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

export const crimeCommands = [steal, knockOut, drag, wanted, pay];
