import type { Creature } from "./body/creature.js";
import { Population } from "./body/population.js";
import { Spawner } from "./body/spawner.js";
import { Combat } from "./combat/combat.js";
import type { Scene } from "./commands/command.js";
import { Doors } from "./commands/doors.js";
import { Errands } from "./commands/errands.js";
import { interpret } from "./commands/interpreter.js";
import type { Definitions, ZoneDefinition } from "./content.js";
import type { Bag } from "./items/bag.js";
import { Bodies } from "./items/bodies.js";
import { LootTables } from "./items/loot-table.js";
import { Kernel } from "./kernel/kernel.js";
import type { Outcome } from "./kernel/outcome.js";
import { Minds } from "./mind/minds.js";
import { Noticing } from "./mind/noticing.js";
import { type Character, Players } from "./players.js";
import { Pursuits } from "./space/pursuits.js";
import { Space } from "./space/space.js";
import { Walks } from "./space/walks.js";
import { Conversations } from "./talk/conversations.js";

/** The game on one map. It is driven from outside: `advanceTo` moves its clock, and nothing else does. */
export class Zone implements Scene {
  readonly definition: ZoneDefinition;
  readonly kernel: Kernel;
  readonly space: Space<Creature>;
  readonly walks: Walks<Creature>;
  readonly pursuits: Pursuits<Creature>;
  readonly population: Population;
  readonly bodies: Bodies;
  readonly combat: Combat;
  readonly conversations: Conversations;
  readonly minds: Minds;
  readonly errands: Errands;
  readonly doors: Doors;
  readonly players: Players;
  readonly places: ZoneDefinition["places"];
  readonly view: number;
  readonly reach: number;
  /** Keeps the zone awake without a player in it. */
  isWatched = false;
  private readonly spawner: Spawner;
  private phase: "new" | "awake" | "asleep" = "new";

  constructor(
    content: Definitions,
    readonly id: string,
    seed: string | number,
  ) {
    const definition = content.zones.get(id);
    if (!definition)
      throw new Error(`There is no zone "${id}". The zones are: ${[...content.zones.keys()].join(", ")}.`);
    const { rules } = content.world;
    this.definition = definition;
    this.places = definition.places;
    this.view = definition.view;
    this.reach = rules.reach;
    this.kernel = new Kernel(id, seed);
    this.space = new Space(this.kernel, definition.terrain);
    this.walks = new Walks(this.space);
    this.pursuits = new Pursuits(this.walks);
    this.population = new Population(this.walks, content.races);
    this.errands = new Errands(this.population);
    this.spawner = new Spawner(this.space, this.population, content.npcs);
    this.bodies = new Bodies(this.kernel, definition.terrain, rules);
    this.conversations = new Conversations(this.space, this.population, content.dialogs, rules);
    this.combat = new Combat(this.space, this.population, rules);
    this.minds = new Minds(this);
    this.doors = new Doors(this.space, this.population, definition.doors);
    this.players = new Players(this.kernel, this.population, this.doors, definition, content.world);
    new Noticing(this, definition.tileWidth);

    const loot = new LootTables(this.kernel, content.items, rules);
    this.combat.died.on(({ victim, hurtBy }) => {
      if (!victim.isPlayer) this.bodies.lay(victim, loot.roll(victim), hurtBy);
    });
  }

  get isAwake(): boolean {
    return this.phase === "awake";
  }

  /** Runs the zone up to `time`, in milliseconds. A sleeping zone does nothing, and one that has emptied falls asleep. */
  advanceTo(time: number): void {
    if (!this.isAwake) return;
    this.kernel.scheduler.advanceTo(time);
    if (this.isWatched || this.population.players.size > 0) return;
    this.phase = "asleep";
    this.minds.sleep();
  }

  /** Brings the zone to `time`. Catching up costs the same however long it slept. */
  wake(time: number): void {
    const { scheduler } = this.kernel;
    if (this.isAwake) {
      scheduler.advanceTo(time);
      return;
    }
    scheduler.jumpTo(time);
    if (this.phase === "new") this.spawner.populate(this.definition.spawns);
    this.phase = "awake";
    this.minds.wake();
  }

  enter(character: Character, time: number): void {
    this.wake(time);
    this.players.enter(character);
    this.advanceTo(time);
  }

  /** Does nothing if the player is not here. */
  leave(name: string): void {
    const player = this.population.players.get(name);
    if (player) this.players.leave(player);
    this.advanceTo(this.kernel.now);
  }

  /** Runs a player's line, and whatever that sets off at once. */
  command(name: string, line: string): Outcome {
    const player = this.population.players.get(name);
    if (!player) return { ok: false, reason: "busy", message: "You are between zones." };
    const outcome = this.run(player, line);
    this.advanceTo(this.kernel.now);
    return outcome;
  }

  run(actor: Creature, line: string): Outcome {
    return interpret(actor, line, this);
  }

  bagOf(player: Creature): Bag {
    return this.players.bagOf(player);
  }
}
