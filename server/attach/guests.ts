import { type Client, ClientState, type Room } from "@colyseus/core";
import type { Creature } from "../sim/core/creatures/creature.js";
import { FULL } from "../sim/core/creatures/sheet.js";
import type { Spot } from "../sim/core/space/geometry.js";
import { MAX_PLAYERS_PER_ZONE } from "../sim/core/space/occupancy.js";
import type { Character } from "../sim/features/players/players.js";
import type { Zone } from "../sim/zone.js";
import { Characters } from "./characters.js";
import type { Faults } from "./faults.js";
import type { AttachOptions } from "./options.js";
import { SharedView } from "./shared-view.js";
import { Steering } from "./steering.js";
import { isPoint, type Units } from "./units.js";

/** One session in the game's room. It outlasts a dropped connection. Its id is its player's id in the zone. */
export interface Guest {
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

/** Keeps the zone's players in step with the game's. A guest is in the zone while they are connected and on its map. */
export class Guests {
  private readonly byId = new Map<string, Guest>();
  /** Outlasts the session, so that the game can still save them. */
  private readonly byClient = new WeakMap<Client, Guest>();
  private readonly byIdentity = new Map<string, Guest>();
  private readonly characters: Characters;
  private readonly steering: Steering;

  constructor(
    private readonly room: Room,
    private readonly zone: Zone,
    private readonly options: AttachOptions,
    private readonly units: Units,
    private readonly faults: Faults,
  ) {
    this.characters = new Characters(zone, options.health !== undefined);
    this.steering = new Steering(zone);
  }

  get(id: string): Guest | undefined {
    return this.byId.get(id);
  }

  /** A client has none until it has finished joining, by when the game has given it any view of its own. */
  of(client: Client | undefined): Guest | undefined {
    const id = client?.sessionId;
    if (!client || !id) return undefined;
    const known = this.byId.get(id) ?? this.byClient.get(client);
    if (known || client.state !== ClientState.JOINED || this.room.clients.get(id) !== client) return known;
    const guest = { id, client, view: new SharedView(this.options.state, id), isReplaced: false, wantsEvents: false };
    this.byId.set(id, guest);
    this.byClient.set(client, guest);
    return guest;
  }

  playerOf({ id }: Guest): Creature | undefined {
    return this.zone.population.players.get(id);
  }

  /** Where the game has them now, if it has them here at all. */
  spotOf({ client, isReplaced }: Guest): Spot | undefined {
    if (isReplaced || client.state !== ClientState.JOINED) return undefined;
    return this.faults.attempt("position", () => {
      const position = this.options.position(client);
      if (!position) return undefined;
      if (!isPoint(position)) throw new Error(`it gave x: ${position.x}, y: ${position.y}, and both must be numbers.`);
      return this.units.spotAt(position);
    });
  }

  followAll(now: number): void {
    for (const client of this.room.clients) this.of(client);
    for (const guest of this.byId.values()) this.follow(guest, now);
  }

  /** Takes a guest into the zone, about it or out of it, as the game says. */
  follow(guest: Guest, now: number): void {
    const latest = this.room.clients.get(guest.id);
    if (latest && latest !== guest.client) {
      this.takeOut(guest);
      guest.client = latest;
      this.byClient.set(latest, guest);
    }
    const spot = this.spotOf(guest);
    const player = this.playerOf(guest);
    const isConnected = guest.client.state === ClientState.JOINED;
    const hasView = isConnected && this.faults.attempt("a view", () => guest.view.follow(guest.client) ?? true);
    if (!spot || !hasView) this.takeOut(guest);
    else if (!player) this.bringIn(guest, spot, now);
    else {
      if (spot.tile !== player.tile && !this.steering.move(player, spot)) this.overrule(guest, player);
      // After the move, or one who revives far away would first do so beside their killer.
      this.followHealth(guest);
    }
  }

  followHealth(guest: Guest): void {
    const player = this.playerOf(guest);
    const health = player && this.healthOf(guest);
    if (health !== undefined) this.steering.setHealth(player!, health);
  }

  save(guest: Guest): string | undefined {
    const player = this.playerOf(guest);
    const character = player ? this.zone.players.characterOf(player) : guest.character;
    return character && this.characters.save(character);
  }

  /** The session is over. */
  forget(id: string): void {
    const guest = this.byId.get(id);
    if (!guest) return;
    this.retire(guest);
    this.byId.delete(id);
    guest.view.dispose();
  }

  forgetAll(): void {
    for (const id of this.byId.keys()) this.forget(id);
  }

  private healthOf({ client }: Guest): number | undefined {
    const { options } = this;
    if (!options.health) return undefined;
    return this.faults.attempt("health", () => {
      const health = options.health!(client);
      if (typeof health !== "number" || Number.isNaN(health)) throw new Error(`it gave ${health}, and not a number.`);
      return health;
    });
  }

  /** A game that does not move a player back has the last word, once its listeners have had their turn. */
  private overrule(guest: Guest, player: Creature): void {
    this.zone.kernel.scheduler.after(0, () => {
      const spot = this.spotOf(guest);
      if (spot) this.steering.put(player, spot);
    });
  }

  private bringIn(guest: Guest, spot: Spot, now: number): void {
    const { zone } = this;
    if (zone.population.players.size >= MAX_PLAYERS_PER_ZONE) {
      this.faults.report("seating a player", `a zone holds ${MAX_PLAYERS_PER_ZONE}, so the others meet no NPCs.`);
      return;
    }
    // The times of a saved character are set against the zone's clock.
    if (!zone.isAwake) zone.wake(now);
    guest.character ??= this.identify(guest);
    const { character } = guest;
    if (!character) return;
    character.at = spot;
    character.health = Math.max(0, Math.min(FULL, this.healthOf(guest) ?? character.health));
    zone.players.enter(character);
  }

  /** One who cannot be identified stays out, so that nothing is saved over what the game has of them. */
  private identify(guest: Guest): Character | undefined {
    const character = this.faults.attempt("identify", () => {
      const identity = this.options.identify?.(guest.client) ?? {};
      if ("then" in identity) throw new Error("it cannot be async. Look the player up in onAuth or onJoin.");
      return this.characters.make(guest.id, identity);
    });
    if (!character) return undefined;
    const earlier = this.byIdentity.get(character.id);
    if (earlier) this.retire(earlier);
    this.byIdentity.set(character.id, guest);
    this.characters.recall(character);
    return character;
  }

  private retire(guest: Guest): void {
    if (guest.isReplaced) return;
    this.takeOut(guest);
    guest.isReplaced = true;
    if (!guest.character) return;
    this.byIdentity.delete(guest.character.id);
    this.characters.remember(guest.character);
  }

  private takeOut(guest: Guest): void {
    const player = this.playerOf(guest);
    if (!player) return;
    if (!player.hosting?.keepsHealth) this.zone.rounds.strikeAsTheyLeave(player);
    if (player.present) this.zone.players.leave(player);
  }
}
