import { ALWAYS, type Command, isVisibleTo, notFound, tell } from "../../core/commands/command.js";
import { ATTRIBUTES } from "../../core/creatures/modifiers.js";
import type { Services } from "../../core/needs.js";
import { squaredDistance } from "../../core/space/geometry.js";
import { findCreature } from "../combat/targeting.js";
import { findBody } from "../items/commands.js";

const MAX_LISTED = 12;

export const look: Command<Services<"players">> = {
  words: ["look", "l", "examine"],
  usage: "look, look NAME, or look BODY",
  ...ALWAYS,
  run(actor, text, zone) {
    if (!text) {
      const npcs = zone.space.npcs.near(actor, zone.view).filter((npc) => isVisibleTo(actor, npc));
      npcs.sort((a, b) => squaredDistance(actor, a) - squaredDistance(actor, b));
      const names = npcs.slice(0, MAX_LISTED).map(({ name, traits }) => traits.short ?? name);
      return tell(actor, `You are at ${actor.x}, ${actor.y}. You see ${names.join(", ") || "nobody"}.`, zone);
    }
    const name = text.replace(/^at /i, "");
    const other = findCreature(actor, name, zone, "peaceful");
    if (other) {
      const { long, short, race } = other.traits;
      const gear = [...(zone.inventories.equipmentOf(other)?.values() ?? [])].map(({ definition }) => definition.name);
      const facts = [`level ${other.level} ${race}`, ...gear].join(", ");
      return tell(actor, `${long ?? short ?? other.name} (${facts})`, zone);
    }
    const body = findBody(actor, name, zone);
    return body ? tell(actor, `The remains of ${body.name}, with ${body.goods.describe()}.`, zone) : notFound(name);
  },
};

export const score: Command<Services<"players">> = {
  words: ["score", "stats"],
  usage: "score",
  ...ALWAYS,
  run(actor, _text, zone) {
    const { stats, advancement, abilities, kernel } = zone;
    const { level, sheet, health } = actor;
    const [hp, sp, mp] = [health, sheet.sp, sheet.mp].map((vital) => Math.ceil(vital.at(kernel.now)));
    const parts = [
      `Level ${level}, with ${sheet.experience} of ${advancement.neededAt(level)} experience`,
      `Health ${hp}, spell points ${sp}, move points ${mp}`,
      ATTRIBUTES.map((name) => `${name} ${Math.floor(stats.attribute(actor, name))}`).join(", "),
      abilities
        .skillsOf(actor)
        .map((name) => `${name} ${Math.floor(stats.skill(actor, name))}`)
        .join(", "),
      `Abilities: ${
        abilities
          .knownBy(actor)
          .map(({ name }) => name)
          .join(", ") || "none"
      }`,
    ];
    return tell(actor, `${parts.join(". ")}.`, zone);
  },
};
