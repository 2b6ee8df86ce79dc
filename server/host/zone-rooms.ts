import type { matchMaker } from "@colyseus/core";
import { runFor, SLICE_MS, StepQueue, type Steps } from "../formats/steps.js";
import { CLOSE_CODES } from "../protocol/messages.js";
import { ZoneState } from "../protocol/state.js";
import { createLocalRoom, reserveLocalSeat } from "../rooms/colyseus/matchmaker.js";
import { ZoneFacts } from "../rooms/persistence/zone-facts.js";
import type { ProcessContext } from "../rooms/process-context.js";
import type { SeatChecks, SeatTicket } from "../rooms/sessions/seat-ticket.js";
import type { ZoneRoom } from "../rooms/zone-room.js";
import { checkWritable } from "../store/database.js";
import type { Database } from "../store/tables.js";
import { ZoneSave } from "../store/zone-save.js";
import { Unavailable } from "./errors.js";
import { IdleRooms } from "./idle-rooms.js";

export const ROOM_NAME = "zone";

/** How a cluster keeps a zone to one process. Calls take effect in the order in which they are made. */
export interface Placement {
  /** Rejects unless this process may open the zone. */
  claim(zone: string): Promise<void>;
  /** The zone has left this process. `successor` is the member that should have it next. */
  release(zone: string, successor?: string): void;
}

function runIn(room: ZoneRoom, what: string, work: (room: ZoneRoom) => void): void {
  try {
    if (!room.shutting) work(room);
  } catch (error) {
    room.onUncaughtException(error as Error, what);
  }
}

/** The rooms of this process. Clients never choose a room or make one, so each zone has at most one. */
export class ZoneRooms {
  placement?: Placement;
  /** A promise, so that players who arrive together wait for the same room. */
  private readonly opening = new Map<string, Promise<ZoneRoom>>();
  private readonly rooms = new Map<string, ZoneRoom>();
  /** Rooms that have yet to take the latest content, each with the test of whether its zone looks different in that. */
  private readonly outdated = new Map<ZoneRoom, (zone: string) => boolean>();
  /** Zones are read from their saves in slices, while others are played. */
  private readonly openings = new StepQueue();
  private readonly idle: IdleRooms;
  /** Goes up each time that the process gives up its zones. */
  private generation = 0;
  private isStopping = false;

  constructor(
    private readonly context: ProcessContext,
    private readonly db: Database,
    private readonly checks: SeatChecks,
    /** How many more connections this process may take. */
    private readonly space: () => number,
  ) {
    this.idle = new IdleRooms(context.clock, (room) => this.unload(room));
  }

  get all(): ZoneRoom[] {
    return [...this.rooms.values()];
  }

  /** The zones that have a room here, or are about to. */
  get zones(): string[] {
    return [...new Set([...this.rooms.keys(), ...this.opening.keys()])];
  }

  /** A zone's room, which is made when it is first needed. It leaves memory once the zone has slept for a while. */
  load(zone: string): Promise<ZoneRoom> {
    const room = this.rooms.get(zone);
    if (room && !room.shutting) {
      this.idle.touch(room);
      // A traveller may come from a zone that has the new content, and carry things that only it defines.
      this.update(room);
      return Promise.resolve(room);
    }
    const opening =
      this.opening.get(zone) ??
      this.create(zone).finally(() => {
        this.opening.delete(zone);
        this.releaseIfAbsent(zone);
      });
    this.opening.set(zone, opening);
    return opening;
  }

  /** As `load`, for a game's own code or a test. That may hold on to the room, so it stays until it is shut. */
  async open(zone: string): Promise<ZoneRoom> {
    const room = await this.load(zone);
    this.idle.delete(room);
    return room;
  }

  /** Whether so many of another process's players would be able to play here. */
  async canTake(zone: string, players: number): Promise<boolean> {
    if (this.isStopping || this.space() < players || !this.context.content.zones.has(zone)) return false;
    return checkWritable(this.db).then(
      () => true,
      () => false,
    );
  }

  /** A browser cannot read why its socket was refused, so it is told before it opens one. */
  checkSpace(): void {
    if (this.space() <= 0) throw new Unavailable("space");
  }

  async reserve(zone: string, ticket: SeatTicket): Promise<matchMaker.ISeatReservation> {
    if (this.space() <= 0) this.releaseIfAbsent(zone);
    this.checkSpace();
    const room = await this.load(zone);
    if (room.zone.isNew) await this.openings.add(this.prepare(room));
    const { closedWith, isFull, isWaitingForPlayers, state } = room;
    if (closedWith) throw new Unavailable(closedWith === CLOSE_CODES.paused ? "database" : "server");
    if (isFull && !isWaitingForPlayers) throw new Unavailable("zone");
    const seat = await reserveLocalSeat(room, ticket);
    return { ...seat, ...(state.constructor !== ZoneState && { hasMoreState: true }) };
  }

  /** Runs `work` in every open room. An error in one room does not stop the others. */
  forEach(what: string, work: (room: ZoneRoom) => void): void {
    for (const room of this.all) runIn(room, what, work);
  }

  /** Gives each open room the latest content, in a step of its own. */
  *reload(looksDifferent: (zone: string) => boolean): Steps {
    for (const room of this.all) this.outdated.set(room, looksDifferent);
    for (const room of this.outdated.keys()) {
      yield;
      this.update(room);
    }
  }

  private update(room: ZoneRoom): void {
    const looksDifferent = this.outdated.get(room);
    this.outdated.delete(room);
    if (looksDifferent) runIn(room, "a reload", () => room.reload(looksDifferent(room.zone.id)));
  }

  /** Every zone stops at once. Resolves to whether all of them were saved. */
  async shutAll({ isFinal = false } = {}): Promise<boolean> {
    this.generation++;
    this.isStopping ||= isFinal;
    // Players wait for the zones that are awake, so those are saved first.
    const rooms = this.all.sort((a, b) => Number(b.zone.isAwake) - Number(a.zone.isAwake));
    for (const room of rooms) this.forget(room);
    return (await Promise.all(rooms.map((room) => room.shut()))).every(Boolean);
  }

  forget(room: ZoneRoom): void {
    void this.unload(room);
  }

  /** Shuts a room, and lets go of its zone once that is saved. */
  async unload(room: ZoneRoom, successor?: string): Promise<void> {
    const { id } = room.zone;
    this.idle.delete(room);
    await room.shut();
    if (this.rooms.get(id) !== room) return;
    this.rooms.delete(id);
    this.placement?.release(id, successor);
  }

  /** Otherwise the first player to enter would make all of the zone's NPCs at once. */
  private *prepare(room: ZoneRoom): Steps {
    const steps = room.zone.prepare(this.context.clock.now());
    while (!room.shutting && !room.act(() => runFor(SLICE_MS, steps)).done) yield;
  }

  private releaseIfAbsent(zone: string): void {
    if (!this.rooms.has(zone) && !this.opening.has(zone)) this.placement?.release(zone);
  }

  private async create(zone: string): Promise<ZoneRoom> {
    const { generation, context } = this;
    const checkOwnership = () => {
      context.checkLease();
      if (this.isStopping || generation !== this.generation || !context.content.zones.has(zone))
        throw new Unavailable("server");
    };
    const last = this.rooms.get(zone);
    if (last?.closedWith === CLOSE_CODES.paused) throw new Unavailable("database");
    if (last) await this.unload(last);
    checkOwnership();
    // The zone may have left this process since the player was sent here.
    await this.placement?.claim(zone);
    checkOwnership();
    // Whoever had the zone before may have changed the world's variables.
    const taken = await ZoneSave.take(this.db, zone, context.content.renames)
      .then((taken) => context.variables.refresh().then(() => taken))
      .catch((error) => Promise.reject(new Unavailable("database", error)));
    const snapshot = await ZoneFacts.unpack(zone, taken);
    checkOwnership();
    const refuse = ({ message }: Error) =>
      Promise.reject(new Unavailable("server", new Error(`the zone ${zone} did not open: ${message}`)));
    const { content } = context;
    const facts = await this.openings.add(ZoneFacts.open(zone, { ...context }, taken, snapshot)).catch(refuse);
    checkOwnership();
    const options = { zone, context, taken, facts, checks: this.checks };
    const room = (await createLocalRoom(ROOM_NAME, options).catch(refuse)) as ZoneRoom;
    this.rooms.set(zone, room);
    this.idle.add(room);
    // The room missed any shutdown or reload that happened while it was being created.
    if (generation !== this.generation) this.forget(room);
    else if (content !== context.content) room.reload(false);
    return room;
  }
}
