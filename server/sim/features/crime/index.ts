import { event } from "../../core/events.js";
import { defineFeature } from "../../core/feature.js";
import { keep } from "../../core/saving.js";
import { Arrests, arrestRules } from "./arrests.js";
import { Charges } from "./charges.js";
import { describeWarrants, drag, knockOut, payFine, steal, wanted } from "./commands.js";
import { CrimeAttempts, crimeAttemptRules, victimKeys } from "./crime-attempts.js";
import { Crimes, witnessRules } from "./crimes.js";
import { Dragging } from "./dragging.js";
import { Evidence } from "./evidence.js";
import { Fines, fineRules } from "./fines.js";
import { Gossip } from "./gossip.js";
import { Guards } from "./guards.js";
import { Witnesses } from "./witnesses.js";
import * as words from "./words.js";

const declaration = {
  name: "crime",
  needs: ["smallTalk"],
  keys: { npc: victimKeys, rules: { ...witnessRules, ...crimeAttemptRules, ...fineRules, ...arrestRules } },
  events: {
    /** A player has robbed, knocked out or set upon an NPC that meant them no harm. */
    offended: event<{ crime: "assault" | "theft" | "murder"; target: string }>({ audience: "who", durable: false }),
    /** `target` is the victim, or for the sight of a player that player. */
    witnessed: event<{ sight: "player" | "murder" | "body" | "theft"; target: string; culprit?: string }>({
      audience: "nobody",
      durable: false,
    }),
    /** To a guard. */
    reported: event<{ target: string }>({ audience: "nobody", durable: false }),
    gossiped: event<{ target: string; crime: string; culprit?: string }>({ audience: "nobody", durable: false }),
    /** A player has begun or ceased to drag a body. */
    grabbed: event<{ target: string; name: string }>({ audience: "who", durable: false }),
    ungrabbed: event<{ target: string; name: string }>({ audience: "who", durable: false }),
  },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    crime: Declared<
      typeof declaration,
      {
        charges: Charges;
        crimes: Crimes;
        dragging: Dragging;
        crimeAttempts: CrimeAttempts;
        fines: Fines;
        arrests: Arrests;
        guards: Guards;
        witnesses: Witnesses;
        gossip: Gossip;
      }
    >;
  }
}

/** Theft, assault and murder: who sees them, what is told, and how they are settled. */
export const crimeFeature = defineFeature({
  ...declaration,
  commands: [steal, knockOut, drag, wanted, payFine],
  words: Object.values(words),
  install(zone) {
    const { sight, npcTalks, dialogs, standings } = zone;
    const charges = new Charges(zone);
    const charging = zone.with({ charges });
    const crimes = new Crimes(charging);
    const dragging = new Dragging(zone);
    const evidence = new Evidence(zone, crimes, dragging);
    const crimeAttempts = new CrimeAttempts(charging, crimes, evidence);
    const fines = new Fines(charging);
    const fining = charging.with({ fines });
    const arrests = new Arrests(fining, sight);
    const guards = new Guards(fining, sight, arrests);
    const witnesses = new Witnesses(fining, guards, sight, crimes);
    const gossip = new Gossip(charging, npcTalks, guards);
    npcTalks.swapNews = (one, other) => gossip.swapNews(one, other);
    for (const topic of [arrests, gossip]) dialogs.addTopic(topic);
    standings.remarks.push((player) => describeWarrants(player, { fines }));
    return {
      ...{ charges, crimes, dragging, crimeAttempts, fines, arrests, guards, witnesses, gossip },
      ...keep({
        charges,
        crimes,
        witnesses,
        dragging: dragging.saved,
        evidence: evidence.saved,
        arrests: arrests.saved,
        gossip: gossip.saved,
      }),
    };
  },
});
