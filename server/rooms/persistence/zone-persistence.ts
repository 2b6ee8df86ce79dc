import { type Client, logger } from "@colyseus/core";
import type { Creature } from "../../sim/core/creatures/creature.js";
import type { Character } from "../../sim/features/players/character.js";
import type { Zone } from "../../sim/zone.js";
import type { Commit, TakenZone } from "../../store/zone-save.js";
import { interceptFrames } from "../colyseus/socket.js";
import type { ProcessContext } from "../process-context.js";
import { CharacterCache } from "./character-cache.js";
import { Saver } from "./saver.js";
import type { ZoneFacts } from "./zone-facts.js";

/** Minor changes, such as position and health, are saved this often. */
const AUTOSAVE_MS = 5000;
const SNAPSHOT_TRIES = 5;

/** Gathers a zone's changes into numbered commits. A player is told of a gain or a loss only once it is saved. */
export class ZonePersistence {
  readonly characters: CharacterCache;
  readonly saver: Saver;
  private readonly zone: Zone;
  private readonly unsaved = new Set<Character>();
  /** The names of players with minor changes. */
  private readonly toAutosave = new Set<string>();
  private nextAutosaveAt = 0;
  private nextCommit = 1;
  /** The latest commit that may be refused. Nobody is told of anything in it before it is saved. */
  private awaitedByAll = 0;
  /** For each client with held frames, the function that sends those that are saved by now. */
  private readonly releases = new Set<() => void>();

  constructor(
    private readonly facts: ZoneFacts,
    taken: TakenZone,
    private readonly context: ProcessContext,
  ) {
    const { zone } = facts;
    this.zone = zone;
    this.characters = new CharacterCache(zone, taken.save, context);
    this.saver = new Saver(taken.save, zone.memory, (assignments) => this.collect(assignments), context);
    this.saver.variables.checked.on(() => {
      this.awaitedByAll = this.nextCommit;
    });
    this.saver.saved.on(() => {
      this.characters.sweep(this.saver.latest);
      for (const release of this.releases) release();
    });

    const { kernel, population, inventories, memory, walks, conversations } = zone;
    const autosave = (creature: Creature) => creature.isPlayer && this.toAutosave.add(creature.id);
    for (const signal of [population.changed, conversations.changed, walks.changed]) signal.on(autosave);
    walks.aboutToStep.on(({ mover }) => autosave(mover));
    for (const [type, { durable }] of zone.content.features.events)
      if (durable) kernel.events.on(type, ({ who }) => this.holdUntilSaved(who));
    inventories.received.on(({ receiver }) => this.holdUntilSaved(receiver.id));
    memory.changed.on(({ holder }) => holder !== "world" && holder.creature && this.holdUntilSaved(holder.creature.id));
    // Nobody may see a death or a drop that a crash would undo.
    kernel.facts.changed.on(({ spot }) => {
      for (const { id } of spot ? zone.space.players.near(spot, zone.view) : []) {
        const character = this.characters.playing(id);
        if (character) this.characters.awaitedCommits.set(character, this.nextCommit);
      }
    });
  }

  /** Saves a zone that has stopped, whole. Resolves to whether everything was saved. */
  async saveWhole(changes: () => number): Promise<boolean> {
    const { zone, saver, facts } = this;
    // What was gained goes first, in case the process ends before the snapshot is written.
    for (const name of zone.population.players.keys()) this.holdUntilSaved(name);
    // A zone that the content has lost is no longer this room's to write.
    if (!(await saver.flush()) || zone.isNew || !this.context.content.zones.has(zone.id)) return saver.flush();
    try {
      for (let tries = 0, before = -1; before !== changes(); tries++) {
        if (tries === SNAPSHOT_TRIES) throw new Error("a game's code keeps acting in its room, which has stopped");
        // A snapshot holds nothing that is due at once, as what a game's own `act` has set off may be.
        zone.settle();
        before = changes();
        await facts.addSnapshot(() => before !== changes());
      }
    } catch (error) {
      logger.error(`The zone ${zone.id} is saved without what was in progress: ${(error as Error).stack}`);
    }
    return saver.flush();
  }

  /** The player is sent nothing more until their character, as it is now, is saved. */
  holdUntilSaved(name: string): void {
    const character = this.characters.playing(name);
    if (!character) return;
    this.characters.awaitedCommits.set(character, this.nextCommit);
    this.unsaved.add(character);
  }

  /** From now on, the client's frames wait in order for the commit that its character awaits. */
  holdFrames(client: Client, character: Character): void {
    const held: { frame: Buffer; commit: number }[] = [];
    const send = interceptFrames(client, (frame) => {
      const commit = Math.max(this.awaitedByAll, this.characters.awaitedCommits.get(character) ?? 0);
      if (commit <= this.saver.latest && held.length === 0) return false;
      if (held.push({ frame, commit }) === 1) this.releases.add(release);
      return true;
    });
    const release = () => {
      const waiting = held.findIndex(({ commit }) => commit > this.saver.latest);
      for (const { frame } of held.splice(0, waiting < 0 ? held.length : waiting)) send(frame);
      if (waiting < 0) this.releases.delete(release);
    };
  }

  /** The next commit, if anything is due to be saved. */
  private collect(assignments: Commit["assignments"]): Commit | undefined {
    const { unsaved, facts, zone } = this;
    const time = zone.kernel.now;
    if (time >= this.nextAutosaveAt) {
      this.nextAutosaveAt = time + AUTOSAVE_MS;
      for (const name of this.toAutosave) {
        const character = this.characters.playing(name);
        if (character) unsaved.add(character);
      }
      this.toAutosave.clear();
    }
    if (unsaved.size + assignments.length === 0 && !facts.hasChanged) return undefined;
    const characters = [...unsaved].map((character) => this.characters.rowOf(character));
    unsaved.clear();
    const itemsMade = zone.inventories.madeCount;
    return { number: this.nextCommit++, time, itemsMade, characters, facts: facts.collect(), assignments };
  }
}
