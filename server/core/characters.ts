import { plainLine } from "../sim/core/text.js";
import { Character } from "../sim/features/players/character.js";
import { type CharacterRecord, recordOfCharacter, restoreCharacter } from "../sim/features/players/records.js";
import type { Zone } from "../sim/zone.js";
import type { PlayerIdentity } from "./options.js";

const UNNAMED = "stranger";
const MAX_NAME_LENGTH = 60;
/** A room remembers this many of those who have left it. */
const MAX_REMEMBERED = 10_000;

interface Saved {
  format: 1;
  /** On the clock of the room that wrote it. */
  time: number;
  character: CharacterRecord;
}

/** What Populace knows of a game's players: their quests, standings and the like, from one visit to the next. */
export class Characters {
  /** By identity, in the order in which they left. */
  readonly remembered = new Map<string, string>();

  constructor(
    private readonly zone: Zone,
    private readonly keepsHealth: boolean,
  ) {}

  /** Throws if the identity, or what was saved, is not one. */
  make(sessionId: string, { id, name, saved }: PlayerIdentity): Character {
    if (sessionId.includes("#")) throw new Error(`the session id "${sessionId}" has a #, as only NPCs' ids may.`);
    // The prefixes keep it apart from a person's identity.
    const character = new Character(sessionId, this.zone.id, id == null ? `visit ${sessionId}` : `player ${id}`);
    const shown = plainLine(String(name ?? "").slice(0, MAX_NAME_LENGTH)) || UNNAMED;
    character.hosting = { name: shown, keepsHealth: this.keepsHealth };
    if (saved != null) this.restore(character, saved);
    return character;
  }

  /** Gives a character that came with nothing saved what this room remembers of them. */
  recall(character: Character): void {
    const saved = this.remembered.get(character.id);
    this.remembered.delete(character.id);
    if (saved !== undefined && character.level === undefined) this.restore(character, saved);
  }

  /** One with no identity of the game's is kept only if their visit was cut short. */
  remember(character: Character, isCutShort = false): void {
    if (!isCutShort && !character.id.startsWith("player ")) return;
    this.remembered.set(character.id, this.save(character));
    if (this.remembered.size > MAX_REMEMBERED) this.remembered.delete(this.remembered.keys().next().value!);
  }

  save(character: Character): string {
    const { now } = this.zone.kernel;
    return JSON.stringify({ format: 1, time: now, character: recordOfCharacter(character, now) } satisfies Saved);
  }

  /** Time stands still for a character while they are away, since rooms need not share a clock. */
  private restore(character: Character, text: string): void {
    const { kernel, inventories } = this.zone;
    const { format, time, character: record }: Saved = JSON.parse(text);
    if (format !== 1) throw new Error('"saved" is not what save() gave.');
    const away = kernel.now - time;
    record.nextBlowAt += away;
    record.busyUntil += away;
    record.boons = record.boons.map((boon) => ({ ...boon, until: boon.until + away }));
    record.cooldowns = record.cooldowns.map(([name, until]) => [name, until + away]);
    // Another room of this zone has given out the same keys.
    for (const item of record.bag.items) item.key = inventories.nextKey();
    restoreCharacter(character, record, inventories.definitions, kernel.now);
  }
}
