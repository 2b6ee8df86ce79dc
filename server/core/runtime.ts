import type { Log } from "../loading/log.js";
import type { Creature } from "../sim/core/creatures/creature.js";
import type { Definitions } from "../sim/core/definitions.js";
import { type Outcome, type Refusal, refuse } from "../sim/core/events.js";
import { Zone } from "../sim/zone.js";
import type { HostClock } from "./clock.js";
import { ContentSource } from "./content-source.js";
import { Engine } from "./engine.js";
import { ErrorLog } from "./error-log.js";
import { InventorySync } from "./inventory-sync.js";
import type { Options } from "./options.js";
import { type Session, Sessions } from "./sessions.js";
import type { Point } from "./types.js";
import { Units } from "./units.js";

/** What differs between `createNpcs` and `attachNpcs`. `Client` is what the game knows a player by. */
export interface Host<Client> {
  /** The function that the game called, for its mistakes. */
  readonly caller: string;
  /** What begins each line of the log. */
  readonly name: string;
  readonly log: Log;
  readonly clock: HostClock;
  isClient(value: unknown): boolean;
  /** For a value that is none. */
  readonly notClient: Refusal;
  isConnected(client: Client): boolean;
  positionOf(client: Client): Point | null | undefined;
  sessionOf(client: Client): Session<Client> | undefined;
  /** Brings a session's player up to date with the game. */
  sync(session: Session<Client>): void;
  syncAll(): void;
}

export const ABSENT = refuse("busy", "You are not in the world.");
const FAILED = refuse("busy", "That cannot be done now.");

export const noNpc = (id: unknown) =>
  refuse(
    "not-found",
    typeof id === "string"
      ? `There is no NPC "${id.slice(0, 40)}".`
      : 'An NPC is named by text, such as its id "rat#1".',
  );

/** Runs one zone inside a game, and never throws into it. */
export class Runtime<Client> {
  readonly source: ContentSource;
  readonly zone: Zone;
  readonly units: Units;
  readonly errors: ErrorLog;
  readonly sessions: Sessions<Client>;
  readonly bags?: InventorySync<Client>;
  readonly engine: Engine;
  private readonly stopUsingContent: () => void;

  /** Throws for a mistake in the content. */
  constructor(
    readonly options: Options<Client>,
    readonly host: Host<Client>,
  ) {
    const { inventory, seed = Math.random(), variables = new Map(), watch = false } = options;
    const { name, log, clock, positionOf } = host;
    this.source = ContentSource.of(options, host);
    const { content } = this.source;
    const zone = new Zone(content, {
      id: content.renames.idOf("zones", options.zone ?? content.world.startZone),
      seed,
      worldVariables: variables,
    });
    this.zone = zone;
    this.units = new Units(zone, options);
    this.errors = new ErrorLog(name, log);
    this.sessions = new Sessions(zone, options, positionOf, this.units, this.errors);
    this.bags = inventory && new InventorySync(zone, inventory, this.sessions, this.errors);
    this.engine = new Engine(zone, {
      ...{ clock, log, responders: content.responders },
      runInBackground: (cause, change) => this.catchUp(cause, change),
    });
    this.stopUsingContent = this.source.use({ wantsWatching: watch, take: (content) => this.reload(content) });
  }

  /** Runs a change at the present moment, and all that it sets off. If it throws, this logs the error and returns nothing. */
  act<T>(cause: string, change: () => T): T | undefined {
    const { engine, zone, bags } = this;
    if (engine.isStopped) return undefined;
    const isNested = engine.isActing;
    bags?.flush();
    const result = this.errors.attempt(cause, () =>
      engine.act(() => {
        try {
          return change();
        } finally {
          if (!isNested) zone.settle();
        }
      }),
    );
    bags?.flush();
    return result;
  }

  /** Call inside `act`. A zone with no players falls asleep again afterwards. */
  wake(): void {
    if (!this.zone.isAwake) this.zone.wake(this.host.clock.now());
  }

  /** As `act`, with every player up to date first. */
  catchUp(cause: string, change?: () => void): void {
    this.act(cause, () => {
      this.host.syncAll();
      change?.();
    });
  }

  /** As `act`, for a change that gives an outcome. */
  change<T>(cause: string, change: () => T): T | Refusal {
    return this.act(cause, change) ?? FAILED;
  }

  changeNpc(cause: string, id: string, change: (npc: Creature) => Outcome): Outcome {
    return this.change(cause, () => {
      this.wake();
      const npc = this.zone.population.npcs.get(id);
      return npc ? change(npc) : noNpc(id);
    });
  }

  /** A game may look on every step of its own, so a sleeping zone is shown as it is, and not woken. */
  read<T>(look: () => T): T | undefined {
    return this.act("looking at NPCs", () => {
      if (this.zone.isNew) this.wake();
      return look();
    });
  }

  /** Call inside `act`. */
  playerOf(client: Client): Creature | undefined {
    const session = this.host.sessionOf(client);
    if (session) this.host.sync(session);
    return session && this.sessions.playerOf(session);
  }

  close(): void {
    this.act("closing", () => this.sessions.forgetAll());
    this.engine.stop();
    this.stopUsingContent();
  }

  private reload(content: Definitions): void {
    const { zone } = this;
    if (content.zones.has(zone.id)) this.act("a reload", () => zone.reload(content));
    else
      this.errors.report(
        "a reload",
        `the zone "${zone.id}" has gone or been renamed, so this room keeps the content that it had.`,
      );
  }
}
