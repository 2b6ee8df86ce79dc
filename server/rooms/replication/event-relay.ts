import type { Audience, ZoneEvent } from "../../sim/core/events.js";
import type { Spot } from "../../sim/core/space/geometry.js";
import type { Zone } from "../../sim/zone.js";

const MAX_LAST_SPOTS = 1000;

/** Gathers for each player the events that they may hear of, to be sent as one message. */
export class EventRelay {
  /** Where the latest NPCs to go were last. */
  private readonly lastSpots = new Map<string, Spot>();
  private inboxes = new Map<string, ZoneEvent[]>();

  constructor(private readonly zone: Zone) {
    zone.population.gone.on(({ id, x, y, tile }) => {
      this.lastSpots.set(id, { x, y, tile });
      if (this.lastSpots.size > MAX_LAST_SPOTS) this.lastSpots.delete(this.lastSpots.keys().next().value!);
    });
    for (const [type, { audience }] of zone.content.features.events) {
      if (audience === "nobody") continue;
      zone.kernel.events.on(type, (event) => {
        for (const name of this.audienceOf(event, audience)) {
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

  private audienceOf(event: ZoneEvent, audience: Audience): string[] {
    const { population, space, view } = this.zone;
    const earOf = (id: string) => population.npcs.get(id)?.possessor ?? id;
    if ("to" in event && event.to !== undefined) return [earOf(event.to)];
    if (event.type === "echoed") return event.heardBy;
    const who = population.get(event.who);
    // A script can give the dead their last words.
    const lastSpot = who ? undefined : this.lastSpots.get(event.who);
    if (lastSpot && audience === "onlookers") return space.players.near(lastSpot, view).map(({ id }) => id);
    if (!who || audience === "who") return [earOf(event.who)];
    // Only speech gives the hidden away, and a fight, which is about to reveal both sides.
    if (event.type !== "said" && event.type !== "engaged") {
      if (who.isHidden) return [earOf(event.who)];
      if ("target" in event && population.get(event.target)?.isHidden) return [earOf(event.target)];
    }
    const onlookers = space.players.near(who, view).map(({ id }) => id);
    return "target" in event ? [...new Set([...onlookers, earOf(event.target)])] : onlookers;
  }
}
