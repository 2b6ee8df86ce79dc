import type { Creature } from "../../core/creatures/creature.js";
import type { Offence, Rumour } from "../factions/offence.js";

/** An offence, and its victim in this zone. */
export interface Incident {
  readonly offence: Offence;
  readonly victim: Creature;
  /** As they were when they did it. Absent if the victim has been loaded again since. */
  readonly culprit?: Creature;
}

/** What someone who learns of it first-hand can tell. */
export function bringToLight({ offence, victim }: Incident, namesCulprit: boolean, now: number): Rumour {
  const { id, crime, culprit } = offence;
  offence.knownAt ??= now;
  return {
    ...{ id, crime, time: offence.knownAt, victim: victim.name, victimId: victim.id, wasSeen: true },
    culprit: namesCulprit ? culprit : undefined,
    grievance: namesCulprit ? offence.charged?.grievance : undefined,
  };
}

const DEEDS = { murder: "murdered", assault: "attacked", theft: "robbed" };

/** As an NPC would tell it. */
export function tell({ crime, culprit, victim, victimId, wasSeen }: Rumour, teller: Creature): string {
  const whom = victimId === teller.id && wasSeen ? "me" : victim;
  const fact = `${culprit?.name ?? "someone"} has ${DEEDS[crime]} ${whom}`;
  return wasSeen ? `${culprit ? fact : `S${fact.slice(1)}`}!` : `They say that ${fact}.`;
}
