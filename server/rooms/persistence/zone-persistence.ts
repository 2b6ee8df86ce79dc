import type { Creature } from "../../sim/core/creatures/creature.js";
import type { Body } from "../../sim/features/items/bodies.js";
import { placeKey } from "../../sim/features/scripts/memory.js";
import type { Zone } from "../../sim/zone.js";
import type { Commit, TakenZone } from "../../store/zone-save.js";
import type { ProcessContext } from "../process-context.js";
import type { Outbox } from "../sessions/outbox.js";
import { CharacterCache, type Resident } from "./character-cache.js";
import { Saver } from "./saver.js";
import type { WorldVariables } from "./world-variables.js";
import { ZoneFacts } from "./zone-facts.js";

/** Position, health and the like are saved this often. */
const DRIFT_MS = 5000;

/** Notes what in a zone has yet to be saved, and gathers it into commits. */
export class Changes {
  private readonly characters = new Set<Resident>();
  private assignments: Commit["assignments"] = [];
  private nextDriftAt = 0;
  /** Players who have moved, been hurt or the like. */
  private readonly drifted = new Set<string>();
  /** The number of the commit that will hold whatever changes now. */
  next = 1;

  constructor(
    private readonly zone: Zone,
    private readonly residents: CharacterCache,
    private readonly facts: ZoneFacts,
    variables: WorldVariables,
  ) {
    const { kernel, population, inventories, memory, walks, conversations } = zone;
    const drift = (creature: Creature) => creature.isPlayer && this.drifted.add(creature.id);
    for (const [type, { durable }] of zone.content.features.events)
      if (durable) kernel.events.on(type, ({ who }) => this.holdUntilSaved(who));
    inventories.received.on(({ receiver }) => this.holdUntilSaved(receiver.id));
    population.changed.on(drift);
    conversations.changed.on(drift);
    walks.aboutToStep.on(({ mover }) => drift(mover));
    walks.changed.on(drift);
    memory.changed.on(({ holder, key, assignment }) => {
      if (holder === "world") {
        this.assignments.push([key, assignment]);
        variables.noteChange(key);
      } else if (holder.creature) this.holdUntilSaved(holder.creature.id);
      else if (holder.item) facts.noteHeap(holder.spot as Body);
      else facts.notePlace(placeKey(holder));
    });
  }

  /** The player will hear nothing more until their character, as it is now, is saved. */
  holdUntilSaved(name: string): void {
    const resident = this.residents.named(name);
    // One who has gone through a door belongs to the next zone as soon as that is saved.
    if (!resident || !this.zone.population.players.has(name)) return;
    resident.awaits = this.next;
    this.characters.add(resident);
  }

  /** Nothing, if nothing is due. */
  collect(itemsMade: number): Commit | undefined {
    const { now } = this.zone.kernel;
    if (now >= this.nextDriftAt) this.addDrifted(now);
    const { characters, facts, assignments } = this;
    if (characters.size + assignments.length === 0 && !facts.hasChanged) return undefined;
    const rows = [...characters].map((resident) => this.residents.rowOf(resident));
    characters.clear();
    this.assignments = [];
    return { number: this.next++, time: now, itemsMade, characters: rows, facts: facts.collect(), assignments };
  }

  private addDrifted(now: number): void {
    this.nextDriftAt = now + DRIFT_MS;
    for (const name of this.drifted)
      if (this.zone.population.players.has(name)) this.characters.add(this.residents.named(name)!);
    this.drifted.clear();
  }
}

/** Puts together all that saves one zone. */
export class ZonePersistence {
  readonly residents: CharacterCache;
  readonly changes: Changes;
  readonly saver: Saver;
  /** Those with something to send once a commit is safe. */
  readonly holding = new Set<Outbox>();

  constructor(zone: Zone, { save, facts }: TakenZone, context: ProcessContext) {
    this.residents = new CharacterCache(zone, save, () => context.content);
    this.changes = new Changes(
      zone,
      this.residents,
      new ZoneFacts(zone, facts, context.content.items),
      context.variables,
    );
    this.saver = new Saver(save, () => this.changes.collect(zone.inventories.madeCount), context);
    this.saver.saved.on(() => {
      this.residents.sweep(this.saver.latest);
      for (const outbox of this.holding) if (outbox.release()) this.holding.delete(outbox);
    });
  }
}
