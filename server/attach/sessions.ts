import { type Client, ClientState, type Room } from "@colyseus/core";
import type { Creature } from "../sim/core/creatures/creature.js";
import { FULL } from "../sim/core/creatures/sheet.js";
import type { Spot } from "../sim/core/space/geometry.js";
import { MAX_PLAYERS_PER_ZONE } from "../sim/core/space/occupancy.js";
import type { Character } from "../sim/features/players/character.js";
import type { Zone } from "../sim/zone.js";
import { Characters } from "./characters.js";
import type { ErrorLog } from "./error-log.js";
import { PlayerSync } from "./player-sync.js";
import { SharedView } from "./shared-view.js";
import type { AttachOptions } from "./types.js";
import { isPoint, type Units } from "./units.js";

/** One session in the game's room. It outlasts a dropped connection. Its id is its player's id in the zone. */
export interface Session {
  readonly id: string;
  /** The latest. */
  client: Client;
  readonly view: SharedView;
  /** Absent until they first have a position. */
  character?: Character;
  /** The same player has come in by a later session. */
  isReplaced: boolean;
  wantsEvents: boolean;
}

/** Keeps the zone's players in step with the game's. A player is in the zone while connected and on its map. */
export class Sessions {
  private readonly byId = new Map<string, Session>();
  /** Outlasts the session, so that the game can still save them. */
  private readonly byClient = new WeakMap<Client, Session>();
  private readonly byIdentity = new Map<string, Session>();
  private readonly characters: Characters;
  private readonly playerSync: PlayerSync;

  constructor(
    private readonly room: Room,
    private readonly zone: Zone,
    private readonly options: AttachOptions,
    private readonly units: Units,
    private readonly errors: ErrorLog,
  ) {
    this.characters = new Characters(zone, options.health !== undefined);
    this.playerSync = new PlayerSync(zone);
  }

  get(id: string): Session | undefined {
    return this.byId.get(id);
  }

  /** A client has none until it has finished joining, by when the game has given it any view of its own. */
  of(client: Client | undefined): Session | undefined {
    const id = client?.sessionId;
    if (!client || !id) return undefined;
    const known = this.byId.get(id) ?? this.byClient.get(client);
    if (known || client.state !== ClientState.JOINED || this.room.clients.get(id) !== client) return known;
    const session = { id, client, view: new SharedView(this.options.state, id), isReplaced: false, wantsEvents: false };
    this.byId.set(id, session);
    this.byClient.set(client, session);
    return session;
  }

  playerOf({ id }: Session): Creature | undefined {
    return this.zone.population.players.get(id);
  }

  /** The tile of the position that the game gives, if it gives one. */
  spotOf({ client, isReplaced }: Session): Spot | undefined {
    if (isReplaced || client.state !== ClientState.JOINED) return undefined;
    return this.errors.attempt("position", () => {
      const position = this.options.position(client);
      if (!position) return undefined;
      if (!isPoint(position)) throw new Error(`it gave x: ${position.x}, y: ${position.y}, and both must be numbers.`);
      return this.units.spotAt(position);
    });
  }

  syncAll(now: number): void {
    for (const client of this.room.clients) this.of(client);
    for (const session of this.byId.values()) this.sync(session, now);
  }

  /** Adds, moves or removes a session's player, to match the game. */
  sync(session: Session, now: number): void {
    const latest = this.room.clients.get(session.id);
    if (latest && latest !== session.client) {
      this.leaveZone(session);
      session.client = latest;
      this.byClient.set(latest, session);
    }
    const spot = this.spotOf(session);
    const player = this.playerOf(session);
    const isConnected = session.client.state === ClientState.JOINED;
    const hasView = isConnected && this.errors.attempt("a view", () => session.view.sync(session.client) ?? true);
    if (!spot || !hasView) this.leaveZone(session);
    else if (!player) this.enterZone(session, spot, now);
    else {
      if (spot.tile !== player.tile && !this.playerSync.move(player, spot)) this.acceptPositionLater(session, player);
      // After the move, or one who revives far away would first do so beside their killer.
      this.syncHealth(session);
    }
  }

  syncHealth(session: Session): void {
    const player = this.playerOf(session);
    const health = player && this.healthOf(session);
    if (health !== undefined) this.playerSync.setHealth(player!, health);
  }

  save(session: Session): string | undefined {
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
    session.view.dispose();
  }

  forgetAll(): void {
    for (const id of this.byId.keys()) this.forget(id);
  }

  private healthOf({ client }: Session): number | undefined {
    const { options } = this;
    if (!options.health) return undefined;
    return this.errors.attempt("health", () => {
      const health = options.health!(client);
      if (typeof health !== "number" || Number.isNaN(health)) throw new Error(`it gave ${health}, and not a number.`);
      return health;
    });
  }

  /** If the game's listeners do not move a barred player back, its position stands. */
  private acceptPositionLater(session: Session, player: Creature): void {
    this.zone.kernel.scheduler.after(0, () => {
      const spot = this.spotOf(session);
      if (spot) this.playerSync.put(player, spot);
    });
  }

  private enterZone(session: Session, spot: Spot, now: number): void {
    const { zone } = this;
    if (zone.population.players.size >= MAX_PLAYERS_PER_ZONE) {
      this.errors.report("seating a player", `a zone holds ${MAX_PLAYERS_PER_ZONE}, so the others meet no NPCs.`);
      return;
    }
    // The times of a saved character are set against the zone's clock.
    if (!zone.isAwake) zone.wake(now);
    session.character ??= this.identify(session);
    const { character } = session;
    if (!character) return;
    character.at = spot;
    character.health = Math.max(0, Math.min(FULL, this.healthOf(session) ?? character.health));
    zone.players.enter(character);
  }

  /** A player who cannot be identified stays out, so that their saved character is not overwritten. */
  private identify(session: Session): Character | undefined {
    const character = this.errors.attempt("identify", () => {
      const identity = this.options.identify?.(session.client) ?? {};
      if ("then" in identity) throw new Error("it cannot be async. Look the player up in onAuth or onJoin.");
      return this.characters.make(session.id, identity);
    });
    if (!character) return undefined;
    const earlier = this.byIdentity.get(character.id);
    if (earlier) this.retire(earlier);
    this.byIdentity.set(character.id, session);
    this.characters.recall(character);
    return character;
  }

  private retire(session: Session): void {
    if (session.isReplaced) return;
    this.leaveZone(session);
    session.isReplaced = true;
    if (!session.character) return;
    this.byIdentity.delete(session.character.id);
    this.characters.remember(session.character);
  }

  private leaveZone(session: Session): void {
    const player = this.playerOf(session);
    if (!player) return;
    if (!player.hosting?.keepsHealth) this.zone.rounds.strikeAsTheyLeave(player);
    if (player.present) this.zone.players.leave(player);
  }
}
