import { type Command, isId, notCarried, notFound, splits, tell } from "../../core/commands/command.js";
import { refuse } from "../../core/events.js";
import type { Services } from "../../core/needs.js";
import { looseKey } from "../../core/vocabulary.js";
import { findCreature } from "../combat/targeting.js";
import { mustKeep } from "../items/commands.js";

export const use: Command<Services<"abilities">> = {
  words: ["use", "cast"],
  usage: "use ABILITY [TARGET], or use ITEM",
  run(actor, text, zone) {
    if (!text) return undefined;
    const { abilities, fights } = zone;
    const known = abilities.knownBy(actor);
    for (const [word, rest] of splits(text)) {
      const ability = known.find(({ id, name }) => [id, name].some((it) => looseKey(it) === looseKey(word)));
      if (!ability) continue;
      const name = rest.replace(/^(at|on) /i, "");
      const chosen = name
        ? findCreature(actor, name, zone, ability.target === "enemy" ? "any" : "peaceful")
        : ability.target === "enemy"
          ? fights.targetOf(actor)
          : undefined;
      if (name && !chosen) return notFound(name);
      const centre = abilities.centreOf(actor, ability, chosen);
      return centre ? abilities.use(actor, ability, centre) : refuse("wrong-target", `${ability.name} needs a target.`);
    }
    const items = zone.inventories.bagOf(actor).named(text);
    const item = items.find(({ parcelOf }) => !parcelOf) ?? items[0];
    if (item?.parcelOf) return mustKeep(item);
    if (item) {
      const refusal = zone.scripts.checkUse(item, actor);
      if (refusal) return refusal;
      zone.inventories.used.emit({ user: actor, item });
      return tell(actor, `You use the ${item.definition.name}.`, zone);
    }
    if (isId(text)) return notCarried(text);
    return refuse(
      "not-found",
      `You know no "${text}". You know: ${known.map(({ name }) => name).join(", ") || "nothing"}.`,
    );
  },
};
