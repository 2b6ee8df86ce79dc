import type { Client, Room } from "@colyseus/core";
import { suggest } from "../loading/suggest.js";
import { checkColyseus } from "../rooms/colyseus/check.js";
import { isPartOfState } from "../rooms/colyseus/views.js";
import { type HostClock, realClock } from "../rooms/host-clock.js";
import { ZoneRoom } from "../rooms/zone-room.js";
import type { Actor } from "../sim/api/actor.js";
import type { Zone } from "../sim/api/types.js";
import type { Creature } from "../sim/core/creatures/creature.js";
import { DONE, type EventType, type Outcome, type Refusal, refuse } from "../sim/core/events.js";
import { plainLine } from "../sim/core/text.js";
import { Attachment } from "./attachment.js";
import { ContentSource } from "./content-source.js";
import { raiseGameEvents } from "./game-events.js";
import {
  type AttachOptions,
  checkOptions,
  type GameEvents,
  type Npc,
  type NpcEvents,
  type Point,
  usageError,
} from "./types.js";
import { isPoint } from "./units.js";

export interface Blow {
  /** The player who dealt it. Without one there is no fight, no blame and no loot. */
  by?: Client;
  /** With a type, such as `fire`, the NPC's resistances and weaknesses count. */
  damageType?: string;
  weapon?: string;
}

type Listener = (event: never) => unknown;

const WALKING = ["goto", "step", "enter", "approach", "follow", "escort"];
/** In seconds. */
const FOREVER = 1e9;
const ABSENT = refuse("busy", "You are not in the world.");
const FAILED = refuse("busy", "That cannot be done now.");
const noNpc = (id: unknown) =>
  refuse(
    "not-found",
    typeof id === "string"
      ? `There is no NPC "${id.slice(0, 40)}".`
      : 'An NPC is named by text, such as its id "rat#1".',
  );
const NO_CLIENT = refuse("bad-arguments", "A player is named by their Colyseus client, and not by its sessionId.");
const NO_BLOW = refuse("bad-arguments", "Whoever strikes is given as { by: client }.");
const isClient = (value: unknown) => typeof (value as Client | undefined)?.sessionId === "string";
const isCount = (value: unknown) => Number.isSafeInteger(value) && (value as number) >= 0;

/**
 * The NPCs of a game's own room. No method but `on` throws, whatever it is given, so a client's message can be passed
 * straight in. One that is refused gives a reason, and a sentence to show to the player.
 */
export class Npcs {
  private readonly listeners: Record<keyof GameEvents, Listener[]> = {
    dialog: [],
    attack: [],
    death: [],
    loot: [],
    move: [],
    travel: [],
  };

  /** The simulation. Change it only inside `act`. */
  readonly zone: Zone;
  private readonly sim: Attachment["zone"];

  constructor(private readonly attachment: Attachment) {
    this.zone = this.sim = attachment.zone;
    raiseGameEvents(attachment, (type, who, event) => {
      for (const listener of this.listeners[type]) this.sim.listeners.tell(type, who, () => this.call(listener, event));
    });
  }

  /** The NPCs' clock, in milliseconds, as `positionAt` takes it. */
  now(): number {
    return this.attachment.clock.now();
  }

  /** A listener is called in the same tick, once the step that caused the event is complete. What it throws is logged. */
  on<Type extends keyof NpcEvents>(type: Type, listener: (event: NpcEvents[Type]) => unknown): this {
    const types = [...Object.keys(this.listeners), ...this.sim.content.features.events.keys()];
    if (!types.includes(type))
      throw usageError(`there is no event "${type}". ${suggest(String(type), types, "docs/events.md lists them.")}`);
    if (typeof listener !== "function") throw usageError(`the listener for "${type}" must be a function.`);
    if (Object.hasOwn(this.listeners, type)) this.listeners[type as keyof GameEvents].push(listener);
    else this.sim.on(type as EventType, (event) => this.call(listener, event));
    return this;
  }

  /** Opens a dialog with the NPC of that id or name, if it is within reach. */
  talk(client: Client, npc: string): Outcome {
    return typeof npc === "string" ? this.command(client, `talk ${npc}`) : noNpc(npc);
  }

  /** `number` counts from 1. With the dialog's `turn`, an answer to an earlier line is refused. */
  choose(client: Client, number: number, turn?: number): Outcome {
    if (!isCount(number) || !isCount(turn ?? 0)) return refuse("bad-arguments", "A choice is a whole number.");
    return this.command(client, `choose ${number} ${turn ?? ""}`);
  }

  closeDialog(client: Client): Outcome {
    return this.command(client, "bye");
  }

  /** Runs a line as the player, such as `buy potion`, `say hello` or `take`. Commands that the game handles itself are refused. */
  command(client: Client, line: string): Outcome {
    if (!isClient(client)) return NO_CLIENT;
    if (typeof line !== "string") return refuse("bad-arguments", 'A command is text, such as "talk guard".');
    const [word = ""] = this.sim.content.features.commandNamed(plainLine(line).split(" ", 1)[0]!)?.words ?? [];
    if (WALKING.includes(word) || (word === "attack" && this.attachment.options.health))
      return refuse("not-allowed", "That is done in another way in this game.");
    return this.change("a command", () => {
      const player = this.playerOf(client);
      return player ? this.sim.run(player, line) : ABSENT;
    });
  }

  /** Takes exactly `points` from an NPC's health. Whether the blow could reach it is for the game to say. */
  hurt(id: string, points: number, blow?: Blow): Outcome {
    if (!Number.isFinite(points) || points < 0) return refuse("bad-arguments", "Damage is a number from 0 up.");
    return this.strike(id, blow, (npc) => {
      const factor = blow?.damageType ? this.sim.stats.susceptibility(npc, blow.damageType) : 1;
      return (points * factor) / npc.traits.toughness;
    });
  }

  kill(id: string, blow?: Blow): Outcome {
    return this.strike(id, blow, (npc) => npc.health.at(this.sim.kernel.now));
  }

  heal(id: string, points: number): Outcome {
    if (!Number.isFinite(points) || points < 0) return refuse("bad-arguments", "Healing is a number from 0 up.");
    return this.changeNpc("heal", id, (npc) => this.sim.damage.heal(npc, npc, points / npc.traits.toughness) ?? DONE);
  }

  /** Makes an NPC on or beside a position. It does not respawn. */
  spawn(kind: string, position: Point): { ok: true; id: string } | Refusal {
    const { source, units } = this.attachment;
    if (!source.content.npcs.has(kind)) return noNpc(kind);
    return this.change("spawn", () => {
      this.attachment.wake();
      const spot = isPoint(position) ? units.spotAt(position) : undefined;
      const npc = spot && this.sim.spawner.canSummon ? this.sim.spawner.summon(kind, spot, FOREVER) : undefined;
      if (!spot) return refuse("bad-arguments", "That position is not on the map.");
      return npc ? { ok: true as const, id: npc.id } : refuse("blocked", "There is no room for another NPC.");
    });
  }

  /** Takes an NPC away with no death. One of the zone's spawns comes back as usual. */
  despawn(id: string): Outcome {
    return this.changeNpc("despawn", id, (npc) => this.sim.spawner.dismiss(npc) ?? DONE);
  }

  get(id: string): Npc | undefined {
    return this.read(() => {
      const npc = this.sim.population.npcs.get(id);
      return npc && this.attachment.units.describe(npc);
    });
  }

  /** The NPCs within `radius` of a position, nearest first, but for those in hiding. Both are in the game's units. */
  near(position: Point, radius: number): Npc[] {
    if (!isPoint(position) || !(radius >= 0)) return [];
    const { units } = this.attachment;
    const distance = ({ x, y }: Point) => Math.hypot(x - position.x, y - position.y);
    const found = this.read(() => {
      const { terrain, npcs } = this.sim.space;
      const exact = units.toTiles(position);
      const within = (value: number, size: number) => Math.max(0, Math.min(size - 1, Math.round(value)));
      const centre = terrain.spotAt(within(exact.x, terrain.width), within(exact.y, terrain.height));
      // An NPC holds the tile that it is stepping to, and the position has been rounded.
      const reach = Math.min(Math.ceil(radius / units.tileSide) + 3, terrain.width + terrain.height);
      return npcs.near(centre, reach).flatMap((npc) => (npc.isHidden ? [] : units.describe(npc)));
    });
    return (found ?? []).filter((npc) => distance(npc) <= radius).sort((a, b) => distance(a) - distance(b));
  }

  /** Whether a position is on the map, and on no wall. */
  isOpen(position: Point): boolean {
    if (!isPoint(position)) return false;
    const { x, y } = this.attachment.units.toTiles(position);
    return this.sim.space.terrain.isOpen(Math.round(x), Math.round(y));
  }

  /** An NPC by its id, or a player by their client's `sessionId`, to look into or to steer. */
  actor(id: string): Actor | undefined {
    return this.read(() => this.sim.actor(id));
  }

  /** A player's quests, standings and all else that Populace keeps, for `identify` to give back. It works in `onLeave`. */
  save(client: Client): string | undefined {
    const { sessions } = this.attachment;
    const session = sessions.of(client);
    if (!session) return undefined;
    this.act(() => sessions.sync(session, this.now()));
    return sessions.save(session);
  }

  /** Loads the content folder again, for every room that has it. With errors it changes nothing, and gives `false`. */
  reload(): boolean {
    return this.attachment.source.reload();
  }

  /** Runs `change` with the zone awake and up to the present. If it throws, that is logged, and it gives nothing. */
  act<T>(change: () => T): T | undefined {
    return this.attachment.act("act", () => {
      this.attachment.wake();
      return change();
    });
  }

  private call(listener: Listener, event: unknown): void {
    const { bags, errors } = this.attachment;
    bags?.flush();
    const result = listener(event as never);
    if (result instanceof Promise) result.catch((error) => errors.report("a listener", error));
  }

  private playerOf(client: Client): Creature | undefined {
    const { sessions } = this.attachment;
    const session = sessions.of(client);
    if (session) sessions.sync(session, this.now());
    return session && sessions.playerOf(session);
  }

  /** `damageTo` is out of 100. */
  private strike(id: string, blow: Blow | undefined, damageTo: (npc: Creature) => number): Outcome {
    const { by, damageType = "bludgeoning", weapon = "blow" } = blow ?? {};
    if (isClient(blow) || typeof blow === "string") return NO_BLOW;
    if (by && !isClient(by)) return NO_CLIENT;
    const { fights, damage } = this.sim;
    return this.changeNpc("a blow", id, (npc) => {
      const attacker = by ? this.playerOf(by) : npc;
      if (!attacker) return ABSENT;
      if (attacker.dead) return refuse("ghost", "You cannot do that as a ghost.");
      if (!npc.isVulnerable) return refuse("evading", `${npc.name} cannot be fought just now.`);
      if (by) fights.clash(attacker, npc);
      damage.inflictExactly(attacker, npc, { damage: damageTo(npc), damageType, weapon });
      return DONE;
    });
  }

  private changeNpc(cause: string, id: string, change: (npc: Creature) => Outcome): Outcome {
    return this.change(cause, () => {
      this.attachment.wake();
      const npc = this.sim.population.npcs.get(id);
      return npc ? change(npc) : noNpc(id);
    });
  }

  private change<T>(cause: string, change: () => T): T | Refusal {
    return this.attachment.act(cause, change) ?? FAILED;
  }

  /** A game may look on every step of its own, so a sleeping zone is shown as it is, and not woken. */
  private read<T>(look: () => T): T | undefined {
    return this.attachment.act("looking at NPCs", () => {
      if (this.sim.isNew) this.attachment.wake();
      return look();
    });
  }
}

/** The test kit sets this, so that a game's room is tested with no change to its code. */
export const testOverrides: { current?: { newClock(): HostClock; seed: string | number } } = {};

const attached = new WeakMap<Room, Npcs>();

export const npcsOf = (room: Room) => attached.get(room);

/**
 * Adds NPCs to a game's own room, until that is disposed of. Call it in `onCreate`, once the room has its state.
 * It throws for a mistake in the options or the content, and never throws into the room afterwards.
 */
export function attachNpcs(room: Room, options: AttachOptions): Npcs {
  checkOptions(room, options);
  checkColyseus("attachNpcs");
  if (room instanceof ZoneRoom || attached.has(room)) throw usageError("this room has NPCs already.");
  if (!isPartOfState(room, options.state))
    throw usageError(
      `"state" is not in the room's state. Set this.state first, with the ZoneState as a declared field.`,
    );
  const overrides = testOverrides.current;
  const source = ContentSource.of(options);
  const clock = overrides?.newClock() ?? realClock(options.beganAt ?? Date.now());
  const npcs = new Npcs(new Attachment(room, { ...options, seed: options.seed ?? overrides?.seed }, source, clock));
  attached.set(room, npcs);
  return npcs;
}
