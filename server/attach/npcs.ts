import type { Client } from "@colyseus/core";
import { suggest } from "../loading/suggest.js";
import type { Actor } from "../sim/api/actor.js";
import type { Creature } from "../sim/core/creatures/creature.js";
import type { EventType } from "../sim/core/events.js";
import { DONE, type Outcome, type Refusal, refuse } from "../sim/core/events.js";
import { plainLine } from "../sim/core/text.js";
import type { Zone } from "../sim/zone.js";
import type { Attachment } from "./attachment.js";
import type { GameEvents, Npc, NpcEvents } from "./events.js";
import { raiseGameEvents } from "./game-events.js";
import { mistake, type Point } from "./options.js";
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
const FOR_GOOD = 1e9;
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

  constructor(private readonly attachment: Attachment) {
    raiseGameEvents(attachment, (type, who, event) => {
      for (const listener of this.listeners[type])
        this.zone.listeners.tell(type, who, () => this.call(listener, event));
    });
  }

  /** The simulation. Change it only inside `act`. */
  get zone(): Zone {
    return this.attachment.zone;
  }

  /** The NPCs' clock, in milliseconds, as `positionAt` takes it. */
  now(): number {
    return this.attachment.clock.now();
  }

  /** A listener is called in the same tick, once the step that caused the event is complete. What it throws is logged. */
  on<Type extends keyof NpcEvents>(type: Type, listener: (event: NpcEvents[Type]) => unknown): this {
    const types = [...Object.keys(this.listeners), ...this.zone.content.features.events.keys()];
    if (!types.includes(type))
      throw mistake(`there is no event "${type}". ${suggest(String(type), types, "docs/events.md lists them.")}`);
    if (typeof listener !== "function") throw mistake(`the listener for "${type}" must be a function.`);
    if (Object.hasOwn(this.listeners, type)) this.listeners[type as keyof GameEvents].push(listener);
    else this.zone.on(type as EventType, (event) => this.call(listener, event));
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

  /** Runs a line as the player, such as `buy potion`, `say hello` or `take`. What is the game's own to do is refused. */
  command(client: Client, line: string): Outcome {
    if (!isClient(client)) return NO_CLIENT;
    if (typeof line !== "string") return refuse("bad-arguments", 'A command is text, such as "talk guard".');
    const [word = ""] = this.zone.content.features.commandNamed(plainLine(line).split(" ", 1)[0]!)?.words ?? [];
    if (WALKING.includes(word) || (word === "attack" && this.attachment.options.health))
      return refuse("not-allowed", "That is done in another way in this game.");
    return this.change("a command", () => {
      const player = this.playerOf(client);
      return player ? this.zone.run(player, line) : ABSENT;
    });
  }

  /** Takes exactly `points` from an NPC's health. Whether the blow could reach it is for the game to say. */
  hurt(id: string, points: number, blow?: Blow): Outcome {
    if (!Number.isFinite(points) || points < 0) return refuse("bad-arguments", "Damage is a number from 0 up.");
    return this.strike(id, blow, (npc) => {
      const factor = blow?.damageType ? this.zone.stats.susceptibility(npc, blow.damageType) : 1;
      return (points * factor) / npc.traits.toughness;
    });
  }

  kill(id: string, blow?: Blow): Outcome {
    return this.strike(id, blow, (npc) => npc.health.at(this.zone.kernel.now));
  }

  heal(id: string, points: number): Outcome {
    if (!Number.isFinite(points) || points < 0) return refuse("bad-arguments", "Healing is a number from 0 up.");
    return this.changeNpc("heal", id, (npc) => this.zone.damage.heal(npc, npc, points / npc.traits.toughness) ?? DONE);
  }

  /** Makes an NPC on or beside a position. It does not respawn. */
  spawn(kind: string, position: Point): { ok: true; id: string } | Refusal {
    const { source, units } = this.attachment;
    if (!source.content.npcs.has(kind)) return noNpc(kind);
    return this.change("spawn", () => {
      this.attachment.wake();
      const spot = isPoint(position) ? units.spotAt(position) : undefined;
      const npc = spot && this.zone.spawner.canSummon ? this.zone.spawner.summon(kind, spot, FOR_GOOD) : undefined;
      if (!spot) return refuse("bad-arguments", "That position is not on the map.");
      return npc ? { ok: true as const, id: npc.id } : refuse("blocked", "There is no room for another NPC.");
    });
  }

  /** Takes an NPC away with no death. One of the zone's spawns comes back as usual. */
  despawn(id: string): Outcome {
    return this.changeNpc("despawn", id, (npc) => this.zone.spawner.dismiss(npc) ?? DONE);
  }

  get(id: string): Npc | undefined {
    return this.read(() => {
      const npc = this.zone.population.npcs.get(id);
      return npc && this.attachment.units.describe(npc);
    });
  }

  /** The NPCs within `radius` of a position, nearest first, but for those in hiding. Both are in the game's units. */
  near(position: Point, radius: number): Npc[] {
    if (!isPoint(position) || !(radius >= 0)) return [];
    const { units } = this.attachment;
    const distance = ({ x, y }: Point) => Math.hypot(x - position.x, y - position.y);
    const found = this.read(() => {
      const { terrain, npcs } = this.zone.space;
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
    return this.zone.space.terrain.isOpen(Math.round(x), Math.round(y));
  }

  /** An NPC by its id, or a player by their client's `sessionId`, to look into or to steer. */
  actor(id: string): Actor | undefined {
    return this.read(() => this.zone.actor(id));
  }

  /** A player's quests, standings and all else that Populace keeps, for `identify` to give back. It works in `onLeave`. */
  save(client: Client): string | undefined {
    const { guests } = this.attachment;
    const guest = guests.of(client);
    if (!guest) return undefined;
    this.act(() => guests.follow(guest, this.now()));
    return guests.save(guest);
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
    const { bags, faults } = this.attachment;
    bags?.giveBack();
    const result = listener(event as never);
    if (result instanceof Promise) result.catch((error) => faults.report("a listener", error));
  }

  private playerOf(client: Client): Creature | undefined {
    const { guests } = this.attachment;
    const guest = guests.of(client);
    if (guest) guests.follow(guest, this.now());
    return guest && guests.playerOf(guest);
  }

  /** `damageTo` is out of 100. */
  private strike(id: string, blow: Blow | undefined, damageTo: (npc: Creature) => number): Outcome {
    const { by, damageType = "bludgeoning", weapon = "blow" } = blow ?? {};
    if (isClient(blow) || typeof blow === "string") return NO_BLOW;
    if (by && !isClient(by)) return NO_CLIENT;
    const { fights, damage } = this.zone;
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
      const npc = this.zone.population.npcs.get(id);
      return npc ? change(npc) : noNpc(id);
    });
  }

  private change<T>(cause: string, change: () => T): T | Refusal {
    return this.attachment.act(cause, change) ?? FAILED;
  }

  /** A game may look on every step of its own, so a sleeping zone is shown as it is, and not woken. */
  private read<T>(look: () => T): T | undefined {
    return this.attachment.act("looking at NPCs", () => {
      if (this.zone.isNew) this.attachment.wake();
      return look();
    });
  }
}
