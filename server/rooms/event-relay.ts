import type { EventType, ZoneEvent } from "../sim/kernel/events.js";
import type { Zone } from "../sim/zone.js";

/** Who is told of each type of event. Walks and spawns are left out, because the state shows them. */
const AUDIENCES: Partial<Record<EventType, "who" | "onlookers">> = {
  said: "onlookers",
  engaged: "onlookers",
  hit: "onlookers",
  missed: "onlookers",
  retreated: "onlookers",
  died: "onlookers",
  dropped: "onlookers",
  used: "onlookers",
  resisted: "onlookers",
  healed: "onlookers",
  affected: "onlookers",
  faded: "onlookers",
  advanced: "onlookers",
  escorted: "onlookers",
  equipped: "who",
  unequipped: "who",
  earned: "who",
  trained: "who",
  possessed: "who",
  released: "who",
  revived: "who",
  talked: "who",
  parted: "who",
  took: "who",
  told: "who",
  refused: "who",
};

/** Gathers for each player the events that they may hear of, to be sent as one message. */
export class EventRelay {
  private inboxes = new Map<string, ZoneEvent[]>();

  constructor(private readonly zone: Zone) {
    for (const type of Object.keys(AUDIENCES) as EventType[]) {
      zone.kernel.events.on(type, (event) => {
        for (const name of this.audienceOf(event)) {
          if (!this.inboxes.get(name)?.push(event)) this.inboxes.set(name, [event]);
        }
      });
    }
  }

  /** The events since the last call, by player's name. */
  collect(): Map<string, ZoneEvent[]> {
    const { inboxes } = this;
    this.inboxes = new Map();
    return inboxes;
  }

  private audienceOf(event: ZoneEvent): string[] {
    const { population, space, view } = this.zone;
    const earOf = (id: string) => population.npcs.get(id)?.possessor ?? id;
    if ("to" in event && event.to !== undefined) return [earOf(event.to)];
    const who = population.get(event.who);
    // Only speech gives the hidden away.
    if (!who || AUDIENCES[event.type] === "who" || (who.isHidden && event.type !== "said")) return [earOf(event.who)];
    const onlookers = space.players.near(who, view).map(({ id }) => id);
    return "target" in event ? [...new Set([...onlookers, earOf(event.target)])] : onlookers;
  }
}
