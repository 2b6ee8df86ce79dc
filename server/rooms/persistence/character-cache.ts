import { Character } from "../../sim/features/players/character.js";
import { recordOfCharacter, restoreCharacter } from "../../sim/features/players/records.js";
import type { Zone } from "../../sim/zone.js";
import type { Commit, ZoneSave } from "../../store/zone-save.js";
import type { ProcessContext } from "../process-context.js";

/** The characters that this room has read, and so alone may write. Each stays until it has left and is fully saved. */
export class CharacterCache {
  /** For each character, the commit that must be saved before its player is sent anything more. */
  readonly awaitedCommits = new WeakMap<Character, number>();
  private readonly byId = new Map<string, Character>();
  private readonly byName = new Map<string, Character>();
  /** How many reads of each character are under way. A read may return older data than the cache has. */
  private readonly reads = new Map<string, number>();
  private readonly absent = new Set<Character>();

  constructor(
    private readonly zone: Zone,
    private readonly save: ZoneSave,
    private readonly context: ProcessContext,
  ) {
    zone.players.leaving.on(({ id }) => this.absent.add(this.byName.get(id)!));
    // A snapshot was saved after its players' rows, and any later commit deletes it.
    for (const player of zone.population.players.values()) {
      const character = zone.players.characterOf(player);
      this.byId.set(character.id, character);
      this.byName.set(character.name, character);
    }
  }

  /** The character of a player who is in the zone. One who has gone through a door belongs to the next zone. */
  playing(name: string): Character | undefined {
    return this.zone.population.players.has(name) ? this.byName.get(name) : undefined;
  }

  /** Calls `use` with the account's character, or with nothing if a later sign-in has replaced this visit. */
  async read(id: string, visit: string, use: (character: Character | undefined) => void): Promise<void> {
    this.reads.set(id, (this.reads.get(id) ?? 0) + 1);
    try {
      // Their last zone may have collected these, and its news may be late.
      const dues = this.zone.pendingReputation.keysOf(id);
      if (dues.length > 0) await this.context.variables.refresh(dues);
      const row = await this.save.readCharacter(id);
      if (row?.visit !== visit) return use(undefined);
      const character = this.byId.get(id) ?? new Character(row.name, row.zone, id);
      character.isOperator = row.role === "operator";
      if (!this.byId.has(id) && row.zone === this.zone.id) {
        if (row.data)
          restoreCharacter(character, JSON.parse(row.data), this.context.content.items, this.zone.kernel.now);
        this.byId.set(id, character);
        this.byName.set(character.name, character);
        this.absent.add(character);
      }
      use(character);
    } finally {
      const left = this.reads.get(id)! - 1;
      if (left > 0) this.reads.set(id, left);
      else this.reads.delete(id);
    }
  }

  rowOf(character: Character): Commit["characters"][number] {
    const { players, population, kernel } = this.zone;
    const player = population.players.get(character.name);
    if (player) players.characterOf(player);
    return { id: character.id, zone: character.zone, data: JSON.stringify(recordOfCharacter(character, kernel.now)) };
  }

  /** Forgets those who have left, if their last change is in a commit up to `saved`. */
  sweep(saved: number): void {
    for (const character of this.absent) {
      const { id, name } = character;
      if (this.zone.population.players.has(name)) this.absent.delete(character);
      else if ((this.awaitedCommits.get(character) ?? 0) <= saved && !this.reads.has(id)) {
        this.absent.delete(character);
        this.byId.delete(id);
        this.byName.delete(name);
      }
    }
  }
}
