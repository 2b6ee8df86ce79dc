import type { Definitions } from "../../sim/core/definitions.js";
import { Character } from "../../sim/features/players/players.js";
import type { Zone } from "../../sim/zone.js";
import { recordOfCharacter, restoreCharacter } from "../../store/records.js";
import type { Commit, ZoneSave } from "../../store/zone-save.js";
import type { Ticket } from "../process-context.js";

/** A character that this room has read, and so far alone may write. */
export interface Resident {
  readonly character: Character;
  /** The number of the commit that their player must hear nothing before. */
  awaits: number;
}

/** The characters of one room. Each is kept until it has left and all of it is saved. */
export class CharacterCache {
  private readonly byId = new Map<string, Resident>();
  private readonly byName = new Map<string, Resident>();
  /** How many reads of each character are under way. What they return may be older than what is here. */
  private readonly reads = new Map<string, number>();
  private readonly absent = new Set<Resident>();

  constructor(
    private readonly zone: Zone,
    private readonly save: ZoneSave,
    private readonly content: () => Definitions,
  ) {
    zone.players.leaving.on(({ id }) => this.absent.add(this.byName.get(id)!));
  }

  named(name: string): Resident | undefined {
    return this.byName.get(name);
  }

  /** Calls `admit` with the ticket's character, or with nothing if a later sign-in has replaced the ticket. */
  async read({ accountId: id, visit }: Ticket, admit: (resident: Resident | undefined) => void): Promise<void> {
    this.reads.set(id, (this.reads.get(id) ?? 0) + 1);
    try {
      const row = await this.save.readCharacter(id);
      if (row?.visit !== visit) return admit(undefined);
      const resident = this.byId.get(id) ?? { character: new Character(row.name, row.zone, id), awaits: 0 };
      const { character } = resident;
      character.isOperator = row.role === "operator";
      if (!this.byId.has(id) && row.zone === this.zone.id) {
        if (row.data) restoreCharacter(character, JSON.parse(row.data), this.content().items, this.zone.kernel.now);
        this.byId.set(id, resident);
        this.byName.set(character.name, resident);
        this.absent.add(resident);
      }
      admit(resident);
    } finally {
      const left = this.reads.get(id)! - 1;
      if (left > 0) this.reads.set(id, left);
      else this.reads.delete(id);
    }
  }

  rowOf({ character }: Resident): Commit["characters"][number] {
    const { players, population, kernel } = this.zone;
    const player = population.players.get(character.name);
    if (player) players.characterOf(player);
    return { id: character.id, zone: character.zone, data: JSON.stringify(recordOfCharacter(character, kernel.now)) };
  }

  /** Lets go of those who have left, and whose last change was in a commit up to `saved`. */
  sweep(saved: number): void {
    for (const resident of this.absent) {
      const { id, name } = resident.character;
      if (this.zone.population.players.has(name)) this.absent.delete(resident);
      else if (resident.awaits <= saved && !this.reads.has(id)) {
        this.absent.delete(resident);
        this.byId.delete(id);
        this.byName.delete(name);
      }
    }
  }
}
