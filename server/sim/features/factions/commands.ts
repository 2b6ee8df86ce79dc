import { ALWAYS, type Command, tell } from "../../core/commands/command.js";
import type { Services } from "../../core/needs.js";
import { spaced } from "../../core/vocabulary.js";

export const standing: Command<Services<"factions">> = {
  words: ["standing", "standings", "factions"],
  usage: "standing",
  ...ALWAYS,
  run(actor, _text, zone) {
    const lines = zone.standings
      .of(actor)
      .map(({ faction, opinion, band }) => `${faction.name}: ${spaced(band)} (${opinion}).`);
    return tell(
      actor,
      [...lines, ...zone.standings.remarks.flatMap((remark) => remark(actor))].join(" ") || "No faction knows you yet.",
      zone,
    );
  },
};
