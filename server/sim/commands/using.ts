import { refuse } from "../kernel/outcome.js";
import { looseKey } from "../kernel/vocabulary.js";
import { type Command, findCreature, isId, mustKeep, notCarried, notFound, splits, tell } from "./command.js";

export const use: Command = {
  words: ["use", "cast"],
  usage: "use ABILITY [TARGET], or use ITEM",
  run(actor, text, scene) {
    if (!text) return undefined;
    const { abilities, fights } = scene;
    const known = abilities.knownBy(actor);
    for (const [word, rest] of splits(text)) {
      const ability = known.find(({ id, name }) => [id, name].some((it) => looseKey(it) === looseKey(word)));
      if (!ability) continue;
      const name = rest.replace(/^(at|on) /i, "");
      const chosen = name
        ? findCreature(actor, name, scene, ability.target === "enemy" ? "any" : "peaceful")
        : ability.target === "enemy"
          ? fights.targetOf(actor)
          : undefined;
      if (name && !chosen) return notFound(name);
      const centre = abilities.centreOf(actor, ability, chosen);
      return centre ? abilities.use(actor, ability, centre) : refuse("wrong-target", `${ability.name} needs a target.`);
    }
    const items = scene.inventories.bagOf(actor).named(text);
    const item = items.find(({ parcelOf }) => !parcelOf) ?? items[0];
    if (item?.parcelOf) return mustKeep(item);
    if (item) {
      const refusal = scene.director.checkUse(item, actor);
      if (refusal) return refusal;
      scene.inventories.used.emit({ user: actor, item });
      return tell(actor, `You use the ${item.definition.name}.`, scene);
    }
    if (isId(text)) return notCarried(text);
    return refuse(
      "not-found",
      `You know no "${text}". You know: ${known.map(({ name }) => name).join(", ") || "nothing"}.`,
    );
  },
};
