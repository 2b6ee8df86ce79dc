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

/** Why a dialog closed. */
export type Parting = "goodbye" | "out-of-reach" | "silence" | "fight" | "gone" | "anger" | "busy" | "reload";

/** What each type of event carries besides `t`, `type`, `zone` and `who`. An event with `to` is for that player alone. */
export interface EventFields {
  spawned: { x: number; y: number; level: number; gender: string };
  joined: { x: number; y: number };
  left: { for?: string };
  walked: { from: Point; path: Point[] };
  stopped: { x: number; y: number };
  said: { text: string; to?: string };
  talked: { target: string };
  parted: { target: string; reason: Parting };
  engaged: { target: string };
  /** `weapon` is an ability's name if `ability` is there. `free` marks the two strikes of an NPC that remembers. */
  hit: {
    target: string;
    damage: number;
    damageType: string;
    weapon: string;
    part?: string;
    ability?: string;
    free?: true;
  };
  missed: { target: string; ability?: string; free?: true };
  used: { ability: string; target: string; damageType: string; area: number; text: string };
  resisted: { ability: string; by: string; text: string };
  healed: { target: string; amount: number };
  affected: { effect: string; curse: boolean; seconds: number };
  faded: { effect: string };
  equipped: { item: string; name: string; slot: string };
  unequipped: { item: string; name: string; slot: string };
  earned: { experience: number };
  trained: { skill: string; level: number };
  advanced: { level: number };
  decided: { decision: string; score: number };
  escorted: { target: string };
  possessed: { target: string };
  released: { target: string };
  decayed: object;
  despawned: object;
  teleported: { x: number; y: number };
  faced: { direction: string };
  emoted: { text: string };
  echoed: { text: string; heardBy: string[] };
  gave: { target: string } & ({ item: string; name: string } | { coin: string; count: number });
  /** A script or a quest made it, or took it away. */
  gained: { item: string; name: string } | { coin: string; count: number };
  lost: { item: string; name: string };
  /** A faction's opinion of a player changed, by 0 if they have just met. `was` is the band before. */
  judged: { faction: string; name: string; change: number; opinion: number; band: string; was: string };
  /** A player has robbed, knocked out or set upon an NPC that meant them no harm. */
  offended: { crime: "assault" | "theft" | "murder"; target: string };
  /** `target` is the victim, or for the sight of a player that player. */
  witnessed: { sight: "player" | "murder" | "body" | "theft"; target: string; culprit?: string };
  /** To a guard. */
  reported: { target: string };
  gossiped: { target: string; crime: string; culprit?: string };
  /** A player has begun or ceased to drag a body. */
  grabbed: { target: string; name: string };
  ungrabbed: { target: string; name: string };
  /** An activity of a routine. */
  began: { activity: string };
  /** Prices are in copper. */
  bought: { item: string; name: string; price: number; from: string };
  sold: { item: string; name: string; price: number; by: string };
  paid: { price: number };
  accepted: { quest: string; name: string };
  /** `task` is what to do next. */
  progressed: { quest: string; name: string; step: number; task: string; count: number; needed: number };
  completed: { quest: string; name: string };
  abandoned: { quest: string; name: string };
  /** A script or a game's own code failed. A script is `interrupted` by the game's course, and by no fault of its own. */
  failed: { what: string; message: string; interrupted?: true };
  retreated: { x: number; y: number };
  died: { by: string };
  revived: object;
  dropped: { item: string; name: string } | { coin: string; count: number };
  took: { item: string; name: string } | { coin: string; count: number };
  told: { text: string };
  refused: { command: string; reason: Reason; message: string };
}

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
    private readonly clock: { readonly now: number },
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
    if (!this.isHeard(type)) return;
    const event = { t: this.clock.now / 1000, type, zone: this.zone, who: who.id, ...fields } as never;
    for (const listener of this.listeners.get("*") ?? []) listener(event);
    for (const listener of this.listeners.get(type) ?? []) listener(event);
  }
}
