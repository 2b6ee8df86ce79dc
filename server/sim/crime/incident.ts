import type { Creature } from "../body/creature.js";
import type { Bodies } from "../items/bodies.js";
import type { Inventories } from "../items/inventories.js";
import type { Minds } from "../mind/minds.js";
import type { Surroundings } from "../mind/surroundings.js";
import type { Charges } from "../society/charges.js";
import type { Director } from "../society/director.js";
import type { Dues } from "../society/dues.js";
import type { Gifts } from "../society/gifts.js";
import type { Memoirs } from "../society/memoirs.js";
import type { Offence, Rumour } from "../society/offence.js";
import type { Standings } from "../society/standings.js";
import type { Conversations } from "../talk/conversations.js";

export interface CrimeScene extends Surroundings {
  readonly minds: Minds;
  readonly memoirs: Memoirs;
  readonly dues: Dues;
  readonly standings: Standings;
  readonly charges: Charges;
  readonly gifts: Gifts;
  readonly inventories: Inventories;
  readonly bodies: Bodies;
  readonly director: Director;
  readonly conversations: Conversations;
}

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
