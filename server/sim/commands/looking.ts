import { ATTRIBUTES } from "../body/modifiers.js";
import { squaredDistance } from "../space/geometry.js";
import { ALWAYS, type Command, findCreature, isVisibleTo, notFound, tell } from "./command.js";
import { findBody } from "./taking.js";

const MAX_LISTED = 12;

export const look: Command = {
  words: ["look", "l", "examine"],
  usage: "look, look NAME, or look BODY",
  ...ALWAYS,
  run(actor, text, scene) {
    if (!text) {
      const npcs = scene.space.npcs.near(actor, scene.view).filter((npc) => isVisibleTo(actor, npc));
      npcs.sort((a, b) => squaredDistance(actor, a) - squaredDistance(actor, b));
      const names = npcs.slice(0, MAX_LISTED).map(({ name, traits }) => traits.short ?? name);
      return tell(actor, `You are at ${actor.x}, ${actor.y}. You see ${names.join(", ") || "nobody"}.`, scene);
    }
    const name = text.replace(/^at /i, "");
    const other = findCreature(actor, name, scene, "peaceful");
    if (other) {
      const { long, short, race } = other.traits;
      const gear = [...(scene.inventories.equipmentOf(other)?.values() ?? [])].map(({ definition }) => definition.name);
      const facts = [`level ${other.level} ${race}`, ...gear].join(", ");
      return tell(actor, `${long ?? short ?? other.name} (${facts})`, scene);
    }
    const body = findBody(actor, name, scene);
    return body ? tell(actor, `The remains of ${body.name}, with ${body.goods.describe()}.`, scene) : notFound(name);
  },
};

export const bag: Command = {
  words: ["bag", "inventory", "i"],
  usage: "bag",
  ...ALWAYS,
  run: (actor, _text, scene) => tell(actor, `You carry ${scene.inventories.bagOf(actor).describe()}.`, scene),
};

export const score: Command = {
  words: ["score", "stats"],
  usage: "score",
  ...ALWAYS,
  run(actor, _text, scene) {
    const { stats, advancement, abilities, kernel } = scene;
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
    return tell(actor, `${parts.join(". ")}.`, scene);
  },
};
