import type { Log } from "../loading/log.js";
import type { Creature } from "../sim/core/creatures/creature.js";
import type { Definitions } from "../sim/core/definitions.js";
import { type Outcome, type Refusal, refuse } from "../sim/core/events.js";
import type { Variables } from "../sim/core/variables.js";
import { Zone } from "../sim/zone.js";
import type { HostClock } from "./clock.js";
import { ContentSource } from "./content-source.js";
import { Engine } from "./engine.js";
import { ErrorLog } from "./error-log.js";
import { InventorySync } from "./inventory-sync.js";
import { type Options, usageError } from "./options.js";
import { RoomVariables } from "./room-variables.js";
import { type Session, Sessions } from "./sessions.js";
import { type RuntimeSnapshot, readSnapshot, writeSnapshot } from "./snapshots.js";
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

/** The maps that a zone of this process has run on. They are newer than any snapshot. */
const usedVariables = new WeakSet<Variables>();

/** Runs one zone inside a game, and never throws into it. */
export class Runtime<Client> {
  readonly source: ContentSource;
  readonly zone: Zone;
  readonly units: Units;
  readonly errors: ErrorLog;
  readonly sessions: Sessions<Client>;
  readonly bags?: InventorySync<Client>;
  readonly engine: Engine;
  /** It has been restored, and has yet to run. */
  private isPaused = false;
  private readonly seed: string | number;
  private readonly stopUsingContent: () => void;

  /** Throws for a mistake in the content, and for a damaged snapshot. */
  constructor(
    readonly options: Options<Client>,
    readonly host: Host<Client>,
  ) {
    const { inventory, variables = new Map(), watch = false, snapshot } = options;
    const { name, log, clock, positionOf } = host;
    this.source = ContentSource.of(options, host);
    const { content } = this.source;
    const saved = typeof snapshot === "string" ? this.opening(() => this.readSaved(snapshot)) : undefined;
    this.seed = saved?.seed ?? options.seed ?? Math.random();
    const id = content.renames.idOf("zones", options.zone ?? saved?.zone ?? content.world.startZone);
    const zone = new Zone(content, {
      id,
      seed: this.seed,
      worldVariables: options.variables ? new RoomVariables(variables, id, () => this.source.content) : variables,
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
    if (saved) this.opening(() => this.restore(saved, usedVariables.has(variables)));
    usedVariables.add(variables);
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
          if (this.isPaused) this.resume();
          return change();
        } finally {
          if (!isNested) zone.settle();
          if (bags?.flush() && !isNested) zone.settle();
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
      if (this.sessions.isExpecting) this.sessions.stopExpecting();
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

  snapshot(): string {
    const { zone, engine, sessions, seed, host } = this;
    const { scheduler } = zone.kernel;
    // A listener is called before its tick is over, and what remains of a tick cannot be saved.
    if (engine.isActing) scheduler.advanceTo(scheduler.now);
    if (!this.isPaused) this.act("a snapshot", () => {});
    return writeSnapshot({
      ...{ zone: zone.id, seed, time: host.clock.now(), isAwake: zone.isAwake || this.isPaused },
      variables: [...zone.worldVariables],
      characters: sessions.saveAbsent(),
      ofZone: zone.isNew ? "" : [...zone.snapshot()].join("\n"),
    });
  }

  close(): void {
    this.act("closing", () => {
      this.sessions.stopExpecting();
      this.sessions.forgetAll();
    });
    this.engine.stop();
    this.stopUsingContent();
  }

  private opening<T>(step: () => T): T {
    try {
      return step();
    } catch (error) {
      throw usageError(this.host.caller, `"snapshot" cannot be opened: ${(error as Error).message}.`);
    }
  }

  private readSaved(snapshot: string): RuntimeSnapshot {
    const { renames, zones } = this.source.content;
    const saved = readSnapshot(snapshot);
    const [id, wanted] = [saved.zone, this.options.zone ?? saved.zone].map((zone) => renames.idOf("zones", zone));
    if (id !== wanted) throw new Error(`it is of the zone "${id}", and not of "${wanted}"`);
    if (!zones.has(id!)) throw new Error(`the content no longer has its zone "${id}"`);
    return saved;
  }

  private restore(saved: RuntimeSnapshot, hasNewerVariables: boolean): void {
    const { time, variables, characters, ofZone, isAwake } = saved;
    const { zone, host } = this;
    const { worldVariables } = zone;
    if (host.clock.now() < time) host.clock.startAt?.(time);
    const isOwn = (key: string) => worldVariables instanceof RoomVariables && worldVariables.isOwn(key);
    for (const [key, value] of variables)
      if (isOwn(key) || !(hasNewerVariables || worldVariables.has(key))) worldVariables.set(key, value);
    if (ofZone) zone.restore(ofZone);
    this.sessions.restore(characters);
    this.isPaused = isAwake;
  }

  /** Not before the game has had the chance to add its listeners. */
  private resume(): void {
    this.isPaused = false;
    this.wake();
    this.zone.settle();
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
