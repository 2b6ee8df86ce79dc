import type { Audience, ZoneEvent } from "../../sim/core/events.js";
import type { Spot } from "../../sim/core/space/geometry.js";
import type { Zone } from "../../sim/zone.js";

const MAX_LAST_SPOTS = 1000;

/** Works out who may hear each event, and keeps it for them until the state shows its effect. */
export class EventRelay {
  /** Where recently removed NPCs last were. */
  private readonly lastSpots = new Map<string, Spot>();
  private readonly heard: [event: ZoneEvent, audience: readonly string[]][] = [];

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
      zone.kernel.events.on(type, (event) => this.heard.push([event, this.audienceOf(event, audience)]));
    }
  }

  /** Passes on the events since the last call. `isOwn` if the player did it, or it was done to them. */
  relay(to: (name: string, event: ZoneEvent, isOwn: boolean) => void): void {
    if (this.heard.length === 0) return;
    for (const [event, audience] of this.heard.splice(0)) {
      const target = "to" in event ? event.to : "target" in event ? event.target : undefined;
      for (const name of audience) {
        const sent = event.type === "echoed" ? { ...event, heardBy: [name] } : event;
        to(name, sent, name === event.who || name === target);
      }
    }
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
