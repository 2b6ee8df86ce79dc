import type { EventType, ZoneEvent } from "../sim/kernel/events.js";
import type { Spot } from "../sim/space/geometry.js";
import type { Zone } from "../sim/zone.js";

const MAX_GRAVES = 1000;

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
  emoted: "onlookers",
  echoed: "onlookers",
  gave: "onlookers",
  gained: "who",
  lost: "who",
  grabbed: "who",
  ungrabbed: "who",
  judged: "who",
  offended: "who",
  bought: "who",
  sold: "who",
  paid: "who",
  accepted: "who",
  progressed: "who",
  completed: "who",
  abandoned: "who",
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
  /** Where the latest NPCs to go were last. */
  private readonly graves = new Map<string, Spot>();
  private inboxes = new Map<string, ZoneEvent[]>();

  constructor(private readonly zone: Zone) {
    zone.population.gone.on(({ id, x, y, tile }) => {
      this.graves.set(id, { x, y, tile });
      if (this.graves.size > MAX_GRAVES) this.graves.delete(this.graves.keys().next().value!);
    });
    for (const type of Object.keys(AUDIENCES) as EventType[]) {
      zone.kernel.events.on(type, (event) => {
        for (const name of this.audienceOf(event)) {
          const sent = event.type === "echoed" ? { ...event, heardBy: [name] } : event;
          if (!this.inboxes.get(name)?.push(sent)) this.inboxes.set(name, [sent]);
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
    if (event.type === "echoed") return event.heardBy;
    const who = population.get(event.who);
    // A script can give the dead their last words.
    const grave = who ? undefined : this.graves.get(event.who);
    if (grave && AUDIENCES[event.type] === "onlookers") return space.players.near(grave, view).map(({ id }) => id);
    if (!who || AUDIENCES[event.type] === "who") return [earOf(event.who)];
    // Only speech gives the hidden away, and a fight, which is about to reveal both sides.
    if (event.type !== "said" && event.type !== "engaged") {
      if (who.isHidden) return [earOf(event.who)];
      if ("target" in event && population.get(event.target)?.isHidden) return [earOf(event.target)];
    }
    const onlookers = space.players.near(who, view).map(({ id }) => id);
    return "target" in event ? [...new Set([...onlookers, earOf(event.target)])] : onlookers;
  }
}
