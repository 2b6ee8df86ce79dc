import type { Content } from "../core/content.js";
import { connectResponders } from "../core/responders.js";
import { type Content as LoadedContent, loadContent } from "../loading/load-content.js";
import type { Actor } from "../sim/api/actor.js";
import type { Creature, Zone } from "../sim/api/types.js";
import type { EventType, Outcome, ZoneEvent } from "../sim/core/events.js";
import type { Coin } from "../sim/features/items/bag.js";
import { type Arrival, World } from "../sim/world.js";
import { millisecondsIn } from "./clocks.js";

export const asContent = (content: Content | string) =>
  typeof content === "string" ? loadContent(content) : (content as LoadedContent);

export interface Bag {
  /** `kind` is the id of an item's file. */
  readonly items: ReadonlySet<{ readonly kind: string; readonly value: number }>;
  readonly coins: ReadonlyMap<Coin, number>;
}

export class TestPlayer {
  constructor(
    private readonly world: World,
    readonly name: string,
  ) {}

  get zone(): Zone {
    return this.world.zone(this.world.character(this.name).zone);
  }

  get creature(): Creature {
    return this.zone.population.players.get(this.name)!;
  }

  get bag(): Bag {
    return this.world.character(this.name).bag;
  }

  command(line: string): Outcome {
    return this.world.command(this.name, line);
  }

  leave(): void {
    this.world.leave(this.name);
  }
}

/** A world with no network, on a clock that moves only when it is told to. */
export class TestWorld {
  /** Everything that has happened, in order. */
  readonly events: ZoneEvent[] = [];
  private readonly world: World;
  private content: LoadedContent;

  constructor(given: Content | string, seed: string | number) {
    const content = asContent(given);
    this.content = content;
    this.world = new World(content, seed, (event) => this.events.push(event));
    this.world.zoneMade.on((zone) => connectResponders(zone, content.responders, (change) => change()));
  }

  /** In seconds. */
  get now(): number {
    return this.world.now / 1000;
  }

  /** The start zone, unless given. */
  zone(id?: string): Zone {
    return this.world.zone(id);
  }

  /** Keeps a zone awake with nobody in it. */
  watch(zone?: string): this {
    this.world.watch(zone);
    return this;
  }

  join(name: string, arrival?: Arrival): TestPlayer {
    this.world.join(name, arrival);
    return new TestPlayer(this.world, name);
  }

  /** Throws unless an NPC with that id, such as `rat#1`, is alive in the zone. */
  npc(id: string, zone?: string): Creature {
    const npc = this.zone(zone).population.npcs.get(id);
    if (!npc) throw new Error(`There is no ${id} in ${this.zone(zone).id}.`);
    return npc;
  }

  /** An NPC or a player, as a game's own code sees and steers it. */
  actor(id: string, zone?: string): Actor {
    return this.zone(zone).actor(id) ?? this.zone(zone).actor(this.npc(id, zone).id)!;
  }

  /** The events so far of one type, and optionally of one creature. */
  eventsOf<Type extends EventType>(type: Type, who?: string): ZoneEvent<Type>[] {
    const matching = this.events.filter((event) => event.type === type && (who === undefined || event.who === who));
    return matching as ZoneEvent<Type>[];
  }

  /** Loads the content folder again, as saving a file would. With errors it throws, and nothing changes. */
  reload(changed?: readonly string[]): void {
    this.content = this.content.reload(changed);
    this.world.reload(this.content);
  }

  /** Saves every zone and takes it up again from the content folder as it is now, as a restart of the server would. */
  restart(): void {
    this.content = this.content.reload();
    this.world.restart(this.content);
  }

  advance(seconds: number): void {
    this.world.advanceTo(this.world.now + millisecondsIn(seconds));
  }

  /** Advances a tick at a time, and throws if `test` does not hold within `seconds`. */
  advanceUntil(test: () => unknown, seconds = 600): void {
    for (const end = this.now + seconds; !test(); this.advance(0.01)) {
      if (this.now >= end) throw new Error(`Still not true after ${seconds} seconds: ${test}`);
    }
  }
}

/** `content` may be the path of a content folder. */
export const testWorld = (content: Content | string, { seed = 1 }: { seed?: string | number } = {}) =>
  new TestWorld(content, seed);
