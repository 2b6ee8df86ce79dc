import type { Definitions } from "../sim/content.js";
import { Character, MAX_NAME_LENGTH } from "../sim/players.js";
import type { HostClock } from "./host-clock.js";

/** How long a player who has lost their connection can come back with their token. */
export const RESUME_MS = 5 * 60_000;
const NAME_DIGITS = 6;

/** What the server puts in a seat. No part of it comes straight from a client's options. */
export interface Ticket {
  token: string;
  name: string;
  isOperator: boolean;
}

/** A connection that has a character. */
export interface Holder {
  /** Takes the character out of its zone and closes the connection. */
  evict(): void;
}

/** Every character in the world, by its secret token. A character has at most one holder, and so is in one place. */
export class Roster {
  private readonly entries = new Map<string, { character: Character; ticket: Ticket; holder?: Holder }>();
  private readonly names = new Set<string>();
  /** When each character without a holder is forgotten, soonest first. They are swept on demand, with no timer. */
  private readonly expiries = new Map<string, number>();

  constructor(
    private readonly clock: HostClock,
    private readonly content: () => Definitions,
  ) {}

  find(token: string): Character | undefined {
    for (const [expired, time] of this.expiries) {
      if (time > this.clock.now()) break;
      this.forget(expired);
    }
    const character = this.entries.get(token)?.character;
    const { zones, world } = this.content();
    // Their zone may have been removed while they were away.
    if (character && !zones.has(character.zone)) Object.assign(character, { zone: world.startZone, at: undefined });
    return character;
  }

  /** Gives `holder` the ticket's character, made now if it is new, and evicts whoever had it. */
  claim(ticket: Ticket, holder: Holder): Character {
    const { token, name, isOperator } = ticket;
    const character =
      this.find(token) ?? new Character(this.takeName(name), this.content().world.startZone, isOperator);
    const previous = this.entries.get(token)?.holder;
    this.entries.set(token, { character, ticket, holder });
    this.expiries.delete(token);
    previous?.evict();
    return character;
  }

  /** False once a newer seat has claimed the character. */
  isLatest(ticket: Ticket): boolean {
    return this.entries.get(ticket.token)?.ticket === ticket;
  }

  /** Does nothing if the character has a newer holder. */
  release(token: string, holder: Holder, forGood: boolean): void {
    const entry = this.entries.get(token);
    if (entry?.holder !== holder) return;
    entry.holder = undefined;
    if (forGood) this.forget(token);
    else this.expiries.set(token, this.clock.now() + RESUME_MS);
  }

  private takeName(wanted: string): string {
    let name = wanted;
    const stem = [...wanted].slice(0, MAX_NAME_LENGTH - NAME_DIGITS).join("");
    for (let number = 2; this.names.has(name.toLowerCase()); number++) name = `${stem}${number}`;
    this.names.add(name.toLowerCase());
    return name;
  }

  private forget(token: string): void {
    this.names.delete(this.entries.get(token)!.character.name.toLowerCase());
    this.entries.delete(token);
    this.expiries.delete(token);
  }
}
