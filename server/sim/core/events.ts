import type { AllDeclared } from "./needs.js";

export type Point = [x: number, y: number];

/** Why a command was refused. */
export type Reason =
  | "unknown-command"
  | "bad-arguments"
  | "ghost"
  | "busy"
  | "not-found"
  | "too-far"
  | "blocked"
  | "unreachable"
  | "nothing-to-say"
  | "no-dialog"
  | "stale-choice"
  | "evading"
  | "gone"
  | "not-yours"
  | "bag-full"
  | "too-heavy"
  | "cannot-equip"
  | "stunned"
  | "cooldown"
  | "too-costly"
  | "no-sight"
  | "wrong-target"
  | "not-allowed"
  | "prevented"
  | "asleep"
  | "caught"
  | "too-fast"
  | "peaceful"
  | "ignored"
  | "no-shop"
  | "sold-out"
  | "too-poor"
  | "not-wanted";

/** Which clients are told: those of `who` alone, of everyone who can see `who`, or none, where the state shows it. */
export type Audience = "who" | "onlookers" | "nobody";

export interface EventDefinition<Fields = object> {
  readonly audience: Audience;
  /** Whether a player hears of it only once their character is saved. */
  readonly durable: boolean;
  /** Never set. It only carries the type. */
  readonly fields?: Fields;
}

/** Declares a type of event, which carries `Fields` besides `t`, `type`, `zone` and `who`. One with `to` is for that player alone. */
export const event = <Fields>(definition: Omit<EventDefinition, "fields">): EventDefinition<Fields> => definition;

export const coreEvents = {
  spawned: event<{ x: number; y: number; level: number; gender: string }>({ audience: "nobody", durable: false }),
  joined: event<{ x: number; y: number }>({ audience: "nobody", durable: false }),
  left: event<{ for?: string }>({ audience: "nobody", durable: true }),
  walked: event<{ from: Point; path: Point[] }>({ audience: "nobody", durable: false }),
  stopped: event<{ x: number; y: number }>({ audience: "nobody", durable: false }),
  teleported: event<{ x: number; y: number }>({ audience: "nobody", durable: false }),
  despawned: event<object>({ audience: "nobody", durable: false }),
  said: event<{ text: string; to?: string }>({ audience: "onlookers", durable: false }),
  emoted: event<{ text: string }>({ audience: "onlookers", durable: false }),
  affected: event<{ effect: string; curse: boolean; seconds: number }>({ audience: "onlookers", durable: false }),
  faded: event<{ effect: string }>({ audience: "onlookers", durable: false }),
  decided: event<{ decision: string; score: number }>({ audience: "nobody", durable: false }),
  told: event<{ text: string }>({ audience: "who", durable: false }),
  refused: event<{ command: string; reason: Reason; message: string }>({ audience: "who", durable: false }),
  /** A script or a game's own code failed. A script is `interrupted` by the game's course, and by no fault of its own. */
  failed: event<{ what: string; message: string; interrupted?: true }>({ audience: "nobody", durable: false }),
};

type EventDefinitions = typeof coreEvents & AllDeclared<"events">;

/** The fields of a game's own events, by type. A game fills it in with `declare module "populace"`. */
// biome-ignore lint/suspicious/noEmptyInterface: see above
export interface CustomEvents {}

export type EventFields = CustomEvents & {
  [Type in keyof EventDefinitions]: NonNullable<EventDefinitions[Type]["fields"]>;
};

export type EventType = keyof EventFields;

/** `t` is in seconds. `who` is a player's name, or an NPC's id such as `gate_guard#1`. */
export type ZoneEvent<Type extends EventType = EventType> = {
  [T in Type]: { t: number; type: T; zone: string; who: string } & EventFields[T];
}[Type];

/** The public record of what happens in a zone, as plain data. */
export class Events {
  private readonly listeners = new Map<EventType | "*", ((event: never) => void)[]>();

  constructor(
    private readonly zone: string,
    private readonly clock: { readonly now: number; readonly restoring?: object },
  ) {}

  on(type: "*", listener: (event: ZoneEvent) => void): void;
  on<Type extends EventType>(type: Type, listener: (event: ZoneEvent<Type>) => void): void;
  on(type: EventType | "*", listener: (event: never) => void): void {
    this.listeners.set(type, [...(this.listeners.get(type) ?? []), listener]);
  }

  off(type: EventType, listener: (event: never) => void): void {
    const others = this.listeners.get(type)?.filter((other) => other !== listener) ?? [];
    if (others.length > 0) this.listeners.set(type, others);
    else this.listeners.delete(type);
  }

  /** Lets a frequent event go unbuilt when nobody would hear it. */
  isHeard(type: EventType): boolean {
    return this.listeners.has(type) || this.listeners.has("*");
  }

  emit<Type extends EventType>(type: Type, who: { readonly id: string }, fields: EventFields[Type]): void {
    if (!this.isHeard(type) || this.clock.restoring) return;
    const event = { t: this.clock.now / 1000, type, zone: this.zone, who: who.id, ...fields } as never;
    for (const listener of this.listeners.get("*") ?? []) listener(event);
    for (const listener of this.listeners.get(type) ?? []) listener(event);
  }
}

export interface Refusal {
  ok: false;
  reason: Reason;
  /** A sentence to show to the player. */
  message: string;
}

/** How a command ended. */
export type Outcome = { ok: true } | Refusal;

export const DONE: Outcome = Object.freeze({ ok: true });

export const refuse = (reason: Reason, message: string): Refusal => ({ ok: false, reason, message });
