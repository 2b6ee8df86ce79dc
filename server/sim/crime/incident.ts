import type { Creature } from "../body/creature.js";
import type { Bodies } from "../items/bodies.js";
import type { Inventories } from "../items/inventories.js";
import type { Surroundings } from "../mind/mind.js";
import type { Minds } from "../mind/minds.js";
import type { Director } from "../society/director.js";
import type { Memoirs, Rumour } from "../society/memoirs.js";
import type { Standings } from "../society/standings.js";
import type { Conversations } from "../talk/conversations.js";

export interface CrimeScene extends Surroundings {
  readonly minds: Minds;
  readonly memoirs: Memoirs;
  readonly standings: Standings;
  readonly inventories: Inventories;
  readonly bodies: Bodies;
  readonly director: Director;
  readonly conversations: Conversations;
}

/** A crime as it really happened. NPCs know only rumours of it. */
export interface Incident {
  readonly id: string;
  crime: Rumour["crime"];
  readonly culprit: Creature;
  readonly victim: Creature;
  /** What it will cost with the victim's faction, once someone knows who did it. */
  unpaid: number;
  isExposed: boolean;
  /** When someone first saw it, or the body. Its rumours date from then. */
  knownAt?: number;
}

/** What someone who learns of it first-hand can tell. */
export function bringToLight(incident: Incident, namesCulprit: boolean, now: number): Rumour {
  const { id, crime, culprit, victim } = incident;
  incident.knownAt ??= now;
  return {
    ...{ id, crime, time: incident.knownAt, victim: victim.name, wasSeen: true },
    culprit: namesCulprit ? { identity: culprit.identity, name: culprit.name } : undefined,
  };
}

const DEEDS = { murder: "murdered", assault: "attacked", theft: "robbed" };

/** As an NPC would tell it. */
export function tell({ crime, culprit, victim, wasSeen }: Rumour, teller: Creature): string {
  const whom = victim === teller.name && wasSeen ? "me" : victim;
  const fact = `${culprit?.name ?? "someone"} has ${DEEDS[crime]} ${whom}`;
  return wasSeen ? `${culprit ? fact : `S${fact.slice(1)}`}!` : `They say that ${fact}.`;
}
