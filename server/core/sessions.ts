import type { Creature } from "../sim/core/creatures/creature.js";
import { FULL } from "../sim/core/creatures/sheet.js";
import { Signal } from "../sim/core/signal.js";
import type { Spot } from "../sim/core/space/geometry.js";
import { MAX_PLAYERS_PER_ZONE } from "../sim/core/space/occupancy.js";
import type { Character } from "../sim/features/players/character.js";
import type { Zone } from "../sim/zone.js";
import { Characters } from "./characters.js";
import type { ErrorLog } from "./error-log.js";
import type { Options } from "./options.js";
import { PlayerSync } from "./player-sync.js";
import type { Point } from "./types.js";
import { isPoint, type Units } from "./units.js";

const FAR_TILES = 8;

/** One player's visit. Its id is their id in the zone. `Client` is what the game knows them by. */
export interface Session<Client> {
  readonly id: string;
  /** The latest, if they have reconnected. */
  client: Client;
  /** Absent until they first have a position. */
  character?: Character;
  /** The same player has come in by a later session. */
  isReplaced: boolean;
  /** Where a spectator watches from. They have no player in the zone meanwhile. */
  watchingFrom?: Spot;
}

/** Keeps the zone's players in step with the game's. A player is in the zone while they have a position on its map. */
export class Sessions<Client> {
  /** A session's `watchingFrom` has been set, changed or cleared. */
  readonly spectatorMoved = new Signal<Session<Client>>();
  readonly ended = new Signal<Session<Client>>();
  readonly spectators = new Set<Session<Client>>();
  private readonly byId = new Map<string, Session<Client>>();
  private readonly byIdentity = new Map<string, Session<Client>>();
  /** From a restore until time first passes, the players of the snapshot whom the game has not yet named. */
  private expected?: Set<Creature>;
  private hasWarnedOffMap = false;
  private readonly characters: Characters;
  private readonly playerSync: PlayerSync;

  constructor(
    private readonly zone: Zone,
    private readonly options: Options<Client>,
    private readonly positionOf: (client: Client) => Point | null | undefined,
    private readonly units: Units,
    private readonly errors: ErrorLog,
  ) {
    this.characters = new Characters(zone, options.health !== undefined);
    this.playerSync = new PlayerSync(zone);
  }

  get(id: string): Session<Client> | undefined {
    return this.byId.get(id);
  }

  all(): Iterable<Session<Client>> {
    return this.byId.values();
  }

  open(id: string, client: Client): Session<Client> {
    const session = { id, client, isReplaced: false };
    this.byId.set(id, session);
    return session;
  }

  /** The new client has been shown nothing, so they come in afresh at the next `sync`. */
  reconnect(session: Session<Client>, client: Client): void {
    this.leaveZone(session);
    this.watchFrom(session, undefined);
    session.client = client;
  }

  playerOf({ id }: Session<Client>): Creature | undefined {
    return this.zone.population.players.get(id);
  }

  /** The tile of the position that the game gives, if it gives one. */
  spotOf({ client, isReplaced, character }: Session<Client>): Spot | undefined {
    const position = isReplaced ? undefined : this.ask("position", this.positionOf, client);
    const spot = position && this.units.spotAt(position);
    if (position && !spot && !this.hasWarnedOffMap) this.warnOffMap(position, character !== undefined);
    return spot;
  }

  /** Adds, moves or removes a session's player, to match the game. */
  sync(session: Session<Client>, now: number): void {
    if (this.options.spectator) this.syncSpectator(session, now);
    const spot = session.watchingFrom ? undefined : this.spotOf(session);
    if (this.expected) this.claim(session, spot !== undefined);
    const player = this.playerOf(session);
    if (!spot) this.leaveZone(session);
    else if (!player) this.enterZone(session, spot, now);
    else {
      if (spot.tile !== player.tile && !this.playerSync.move(player, spot)) this.acceptPositionLater(session, player);
      // After the move, or one who revives far away would first do so beside their killer.
      this.syncHealth(session);
    }
  }

  syncHealth(session: Session<Client>): void {
    const player = this.options.health && this.playerOf(session);
    const health = player && this.healthOf(session);
    if (health !== undefined) this.playerSync.setHealth(player!, health);
  }

  save(session: Session<Client>): string | undefined {
    const player = this.playerOf(session);
    const character = player ? this.zone.players.characterOf(player) : session.character;
    return character && this.characters.save(character);
  }

  /** The session is over. */
  forget(id: string): void {
    const session = this.byId.get(id);
    if (!session) return;
    this.retire(session);
    this.byId.delete(id);
    this.ended.emit(session);
  }

  forgetAll(): void {
    for (const id of this.byId.keys()) this.forget(id);
  }

  /** The characters that a snapshot of the zone does not hold. */
  saveAbsent(): [string, string][] {
    const offMap = [...this.all()].filter((session) => !session.isReplaced && !this.playerOf(session));
    return [
      ...this.characters.remembered,
      ...offMap.flatMap(({ character }): [string, string][] =>
        character ? [[character.id, this.characters.save(character)]] : [],
      ),
    ];
  }

  /** Call once the zone has been restored. */
  restore(absent: [string, string][]): void {
    for (const [id, saved] of absent) this.characters.remembered.set(id, saved);
    this.expected = new Set(this.zone.population.players.values());
    this.updateWatch();
  }

  get isExpecting(): boolean {
    return this.expected !== undefined;
  }

  /** Saved players whom the game has not named leave, and their characters are remembered. */
  stopExpecting(): void {
    for (const player of this.expected ?? []) this.dismiss(player);
    this.expected = undefined;
    this.updateWatch();
  }

  /** Gives a session the saved player with its id, if they are the same person. */
  private claim(session: Session<Client>, isOnMap: boolean): void {
    const player = this.playerOf(session);
    if (!player || !this.expected!.has(player)) return;
    const character = isOnMap ? this.characterFor(session) : undefined;
    if (!character || character.id !== player.lastingId) {
      this.dismiss(player);
      session.character = character && this.admit(session, character);
      return;
    }
    this.expected!.delete(player);
    this.byIdentity.set(character.id, session);
    session.character = this.zone.players.characterOf(player);
    session.character.hosting = player.hosting = character.hosting;
  }

  private dismiss(player: Creature): void {
    this.expected!.delete(player);
    if (player.present) this.characters.remember(this.zone.players.leave(player), true);
  }

  /** A saved zone stays awake for the spectators who may be about to come back. */
  private updateWatch(): void {
    this.zone.isWatched = this.spectators.size > 0 || this.isExpecting;
  }

  /** To walk off the map is no mistake. One who starts off it, or in tiles is far past both edges, is likely in other units. */
  private warnOffMap({ x, y }: Point, hasBeenOnMap: boolean): void {
    const { tileSize } = this.options;
    const { width, height } = this.zone.space.terrain;
    const tile = this.units.toTiles({ x, y });
    const isFarOut = tile.x > width + FAR_TILES && tile.y > height + FAR_TILES;
    if (tileSize ? hasBeenOnMap : !isFarOut) return;
    this.hasWarnedOffMap = true;
    const [first, last] = [
      { x: 0, y: 0 },
      { x: width - 1, y: height - 1 },
    ].map((tile) => this.units.fromTiles(tile));
    const advice = tileSize ? 'Check "tileSize" and "origin".' : 'If your positions are in pixels, give "tileSize".';
    this.errors.warn(
      `a player at (${x}, ${y}) meets no NPCs, as the map's tiles go from (${first!.x}, ${first!.y}) to (${last!.x}, ${last!.y}). ${advice}`,
    );
  }

  private ask(what: string, positionOf: (client: Client) => Point | null | undefined, client: Client) {
    // It runs for every player before every patch, so it makes no closure for `attempt`.
    try {
      const position = positionOf(client);
      if (!position) return undefined;
      if (!isPoint(position)) throw new Error(`it gave x: ${position.x}, y: ${position.y}, and both must be numbers.`);
      return position;
    } catch (error) {
      this.errors.report(what, error);
      return undefined;
    }
  }

  private syncSpectator(session: Session<Client>, now: number): void {
    const { zone, options } = this;
    const position = session.isReplaced
      ? undefined
      : this.ask("spectator", (client) => options.spectator!(client), session.client);
    this.watchFrom(session, position && this.units.nearestSpot(position));
    if (position && !zone.isAwake) zone.wake(now);
  }

  private watchFrom(session: Session<Client>, spot: Spot | undefined): void {
    if (spot?.tile === session.watchingFrom?.tile) return;
    session.watchingFrom = spot;
    if (spot) this.spectators.add(session);
    else this.spectators.delete(session);
    this.updateWatch();
    this.spectatorMoved.emit(session);
  }

  private healthOf({ client }: Session<Client>): number | undefined {
    const { options } = this;
    if (!options.health) return undefined;
    return this.errors.attempt("health", () => {
      const health = options.health!(client);
      if (typeof health !== "number" || Number.isNaN(health)) throw new Error(`it gave ${health}, and not a number.`);
      return health;
    });
  }

  /** If the game's listeners do not move a barred player back, its position stands. */
  private acceptPositionLater(session: Session<Client>, player: Creature): void {
    this.zone.kernel.scheduler.after(0, () => {
      const spot = this.spotOf(session);
      if (spot) this.playerSync.put(player, spot);
    });
  }

  private enterZone(session: Session<Client>, spot: Spot, now: number): void {
    const { zone } = this;
    if (zone.population.players.size >= MAX_PLAYERS_PER_ZONE) {
      this.errors.report("seating a player", `a zone holds ${MAX_PLAYERS_PER_ZONE}, so the others meet no NPCs.`);
      return;
    }
    // The times of a saved character are set against the zone's clock.
    if (!zone.isAwake) zone.wake(now);
    const character = session.character ?? this.characterFor(session);
    if (!character) return;
    session.character ??= this.admit(session, character);
    character.at = spot;
    character.health = Math.max(0, Math.min(FULL, this.healthOf(session) ?? character.health));
    zone.players.enter(character);
  }

  /** A player who cannot be identified stays out, so that their saved character is not overwritten. */
  private characterFor(session: Session<Client>): Character | undefined {
    return this.errors.attempt("identify", () => {
      const identity = this.options.identify?.(session.client) ?? {};
      if ("then" in identity) throw new Error("it cannot be async. Look the player up in onAuth or onJoin.");
      return this.characters.make(session.id, identity);
    });
  }

  /** Takes the place of anyone with the same identity. */
  private admit(session: Session<Client>, character: Character): Character {
    const saved = this.zone.population.playerWith(character.id);
    if (saved && this.expected?.has(saved)) this.dismiss(saved);
    const earlier = this.byIdentity.get(character.id);
    if (earlier) this.retire(earlier);
    this.byIdentity.set(character.id, session);
    this.characters.recall(character);
    return character;
  }

  private retire(session: Session<Client>): void {
    if (session.isReplaced) return;
    this.leaveZone(session);
    this.watchFrom(session, undefined);
    session.isReplaced = true;
    if (!session.character) return;
    this.byIdentity.delete(session.character.id);
    this.characters.remember(session.character);
  }

  private leaveZone(session: Session<Client>): void {
    const player = this.playerOf(session);
    if (!player) return;
    if (!player.hosting?.keepsHealth) this.zone.rounds.strikeAsTheyLeave(player);
    if (player.present) this.zone.players.leave(player);
  }
}
