import type { Variables } from "../variables.js";
import type { Modifiers } from "./modifiers.js";

export const FULL = 100;

/** A value from 0 to 100 that refills by itself. It is worked out from a timestamp, so waiting costs nothing. */
export class Vital {
  private value = FULL;
  private since = 0;

  /** `rate` is in points a millisecond. */
  constructor(private rate: number) {}

  at(now: number): number {
    if (this.value === FULL) return FULL;
    return Math.min(FULL, this.value + (now - this.since) * this.rate);
  }

  set(value: number, now: number): void {
    this.value = Math.max(0, Math.min(FULL, value));
    this.since = now;
  }

  setRate(rate: number, now: number): void {
    this.set(this.at(now), now);
    this.rate = rate;
  }

  save(): [value: number, since: number, rate: number] {
    return [this.value, this.since, this.rate];
  }

  restore(saved: ReturnType<Vital["save"]>): void {
    [this.value, this.since, this.rate] = saved;
  }

  isRising(now: number): boolean {
    return this.rate > 0 && this.at(now) < FULL;
  }
}

/** The name of the curse on someone who is knocked out. */
export const UNCONSCIOUS = "unconscious";

/** A boon or a curse. */
export interface Boon {
  readonly name: string;
  readonly curse: boolean;
  readonly until: number;
  readonly modifiers?: Modifiers;
  readonly state?: "stunned" | "hidden";
  /** Gaining it took the creature out of a fight. */
  readonly isEscape?: boolean;
}

export interface Progress {
  /** From 0. */
  readonly step: number;
  count: number;
  /** The key of each step that the quest then had, by which an edit is followed. */
  readonly steps?: readonly string[];
  /** Later steps that were done before an edit moved them there. */
  readonly done?: readonly number[];
}

/** What an NPC remembers of its chats with a player. The chat feature adds the fields. */
// biome-ignore lint/suspicious/noEmptyInterface: the chat feature adds its keys
export interface Recollection {}

/** A player's reputation, quests, variables and chats. */
class Story {
  /** By faction, once it has met them or heard of them. */
  readonly opinions = new Map<string, number>();
  /** All three by quest. */
  readonly underway = new Map<string, Progress>();
  readonly abandoned = new Map<string, Progress>();
  readonly finished = new Set<string>();
  /** The finished quests whose reward's actions have yet to run. */
  readonly owed = new Set<string>();
  readonly variables: Variables = new Map();
  /** By kind of NPC. */
  readonly chats = new Map<string, Recollection>();
}

/** A creature's points, experience, boons and cooldowns. A player keeps theirs between zones, which share one clock. */
export class Sheet {
  readonly sp = new Vital(0);
  readonly mp = new Vital(0);
  /** Earned since the last level. */
  experience = 0;
  /** What use has added to each skill. */
  readonly trained = new Map<string, number>();
  /** By name, so a boon renews itself and does not stack. */
  readonly boons = new Map<string, Boon>();
  /** When each ability, or anything else that a game names, is ready again. */
  readonly cooldowns = new Map<string, number>();
  /** No ability can be used before this time. */
  busyUntil = 0;
  private ownStory: Story | undefined = undefined;

  /** Made on first use, because NPCs have none. */
  get story(): Story {
    this.ownStory ??= new Story();
    return this.ownStory;
  }
}
