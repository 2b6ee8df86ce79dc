import type { Audience, ZoneEvent } from "../../sim/core/events.js";
import type { Spot } from "../../sim/core/space/geometry.js";
import type { Zone } from "../../sim/zone.js";

const MAX_LAST_SPOTS = 1000;

/** Gathers the events that each player may hear, to be sent as one message. */
export class EventRelay {
  /** Where recently removed NPCs last were. */
  private readonly lastSpots = new Map<string, Spot>();
  private inboxes = new Map<string, ZoneEvent[]>();

  constructor(
    private readonly zone: Zone,
    private readonly spectatorsOf: (place: Spot) => string[],
  ) {
    zone.population.gone.on(({ id, x, y, tile, size }) => {
      this.lastSpots.set(id, { x, y, tile, size });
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

  private onlookersOf(place: Spot): string[] {
    const { space, view } = this.zone;
    return [...space.players.near(place, view).map(({ id }) => id), ...this.spectatorsOf(place)];
  }

  private audienceOf(event: ZoneEvent, audience: Audience): string[] {
    const { population } = this.zone;
    const recipientFor = (id: string) => population.npcs.get(id)?.possessor ?? id;
    if ("to" in event && event.to !== undefined) return [recipientFor(event.to)];
    if (event.type === "echoed") return event.heardBy;
    const who = population.get(event.who);
    // A script can make a dead NPC speak.
    const lastSpot = who ? undefined : this.lastSpots.get(event.who);
    if (lastSpot && audience === "onlookers") return this.onlookersOf(lastSpot);
    if (!who || audience === "who") return [recipientFor(event.who)];
    // Others learn of a hidden creature only when it speaks or starts a fight.
    if (event.type !== "said" && event.type !== "engaged") {
      if (who.isHidden) return [recipientFor(event.who)];
      if ("target" in event && population.get(event.target)?.isHidden) return [recipientFor(event.target)];
    }
    const onlookers = this.onlookersOf(who);
    return "target" in event ? [...new Set([...onlookers, recipientFor(event.target)])] : onlookers;
  }
}
