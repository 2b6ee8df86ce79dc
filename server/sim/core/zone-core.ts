import { Minds } from "./behaviours/minds.js";
import { MoveOrders } from "./behaviours/move-orders.js";
import type { Attempt } from "./commands/command.js";
import { interpret } from "./commands/interpreter.js";
import { Boons } from "./creatures/boons.js";
import type { Creature, Handle } from "./creatures/creature.js";
import { Population } from "./creatures/population.js";
import { Spawner } from "./creatures/spawner.js";
import type { Day } from "./day.js";
import type { Definitions, Rules, ZoneDefinition } from "./definitions.js";
import type { Outcome } from "./events.js";
import { Kernel } from "./kernel.js";
import type { AllServices } from "./needs.js";
import type { Reference } from "./saving.js";
import { Signal } from "./signal.js";
import { Pursuits } from "./space/pursuits.js";
import { Space } from "./space/space.js";
import { Walks } from "./space/walks.js";
import type { Variables } from "./variables.js";

declare module "./needs.js" {
  interface Core extends ZoneCore {}
}

export interface ZoneOptions {
  id: string;
  seed: string | number;
  /** Shared with the world's other zones. */
  worldVariables: Variables;
  /** By zone. It outlives the zone, so that one that is removed and added again never repeats an item's key. */
  itemsMade?: Map<string, number>;
}

/** What a zone has with no features: a clock, a map, and creatures that can be given something to do. */
export class ZoneCore {
  readonly id: string;
  readonly worldVariables: Variables;
  readonly itemsMade: Map<string, number>;
  /** The zone's own copies, whose fields a reload replaces. Read from them when they are needed. */
  readonly content: Definitions;
  readonly rules: Rules;
  readonly kernel: Kernel;
  readonly space: Space<Creature>;
  readonly walks: Walks<Creature>;
  readonly pursuits: Pursuits<Creature>;
  readonly population: Population;
  readonly spawner: Spawner;
  readonly boons: Boons;
  readonly minds: Minds;
  readonly moveOrders: MoveOrders;
  /** Someone is about to run a command, or a word that is none. */
  readonly attempted = new Signal<Attempt>();
  /** Each may name the command that takes a word which is none, as `use` takes `kick`. */
  readonly aliases: ((actor: Creature, word: string) => string | undefined)[] = [];
  /** The things that a snapshot names by a key. */
  readonly references: Reference[] = [];
  /** The map has changed, and nobody is on the new one yet. */
  readonly reshaped = new Signal<void>();
  /** The map has changed, and every creature is on the new one. */
  readonly remapped = new Signal<void>();

  constructor(
    content: Definitions,
    { id, seed, worldVariables, itemsMade = new Map() }: ZoneOptions,
    /** The zone with every feature, which commands, words and behaviours are given. Not to be called by `install`. */
    readonly whole: () => AllServices,
    /** A creature as a game's own code sees it. */
    readonly handleOf: (creature: Creature) => Handle,
  ) {
    if (!content.zones.has(id))
      throw new Error(`There is no zone "${id}". The zones are: ${[...content.zones.keys()].join(", ")}.`);
    this.id = id;
    this.worldVariables = worldVariables;
    this.itemsMade = itemsMade;
    this.content = { ...content };
    this.rules = { ...content.world.rules };
    this.kernel = new Kernel(id, seed);
    this.space = new Space(this.kernel, this.definition.terrain);
    this.walks = new Walks(this.space, () => this.places.values());
    this.pursuits = new Pursuits(this.walks);
    this.population = new Population(this.walks, this.content);
    this.population.changed.on((player) => player.isPlayer && this.walks.wakeUps.endQuiet(player));
    this.spawner = new Spawner(this.space, this.population, this.content, this.rules);
    this.references.push(this.spawner.reference);
    this.boons = new Boons(this.kernel, this.population);
    this.minds = new Minds(
      this.spawner,
      this.population,
      this.walks,
      this.pursuits,
      content.features.behaviours,
      whole,
    );
    this.moveOrders = new MoveOrders(this.population, this.minds);
  }

  get definition(): ZoneDefinition {
    return this.content.zones.get(this.id)!;
  }

  get places(): ZoneDefinition["places"] {
    return this.definition.places;
  }

  /** How far a player sees, and can name what they see. */
  get view(): number {
    return this.definition.view;
  }

  /** From how far a player can talk and take. */
  get reach(): number {
    return this.rules.reach;
  }

  get day(): Day {
    return this.content.world;
  }

  /** Runs a line as if the creature had typed it. */
  run(actor: Creature, line: string): Outcome {
    return interpret(actor, line, this.whole());
  }

  /** A copy that has these services too. */
  with<More extends object>(more: More): this & More {
    // With `Object.assign`, V8 would keep this many properties in a hash table, and every read would be slower.
    const copy = Object.fromEntries([...Object.entries(this), ...Object.entries(more)]);
    return Object.setPrototypeOf(copy, ZoneCore.prototype);
  }
}
