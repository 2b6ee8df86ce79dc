import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { type IRoomCache, matchMaker } from "@colyseus/core";
import type { JoinReply, JoinRequest } from "../protocol/messages.js";
import type { Ticket } from "../rooms/roster.js";
import type { Realm, ZoneRoom } from "../rooms/zone-room.js";

export const ROOM_NAME = "zone";

const digest = (text: string) => createHash("sha256").update(text).digest();

/** Hands out seats. Clients never choose a room or make one, so each zone has exactly one. */
export class Lobby {
  /** A promise, so that players who arrive together wait for the same room. */
  private readonly rooms = new Map<string, Promise<IRoomCache>>();

  constructor(
    private readonly realm: Realm,
    private readonly operatorKey: string | undefined,
  ) {}

  isOperatorKey(key: string): boolean {
    return Boolean(this.operatorKey) && timingSafeEqual(digest(key), digest(this.operatorKey!));
  }

  async seat({ name = "guest", token: given }: JoinRequest, isOperator: boolean): Promise<JoinReply> {
    const { roster, content } = this.realm;
    const character = given === undefined ? undefined : roster.find(given);
    const ticket: Ticket = { token: character ? given! : randomBytes(24).toString("base64url"), name, isOperator };
    const listing = await this.listingOf(character?.zone ?? content.world.startZone);
    return { seat: await matchMaker.reserveSeatFor(listing, {}, ticket), token: ticket.token };
  }

  /** A zone's room, which is made when it is first needed. */
  async room(zone: string): Promise<ZoneRoom> {
    return matchMaker.getLocalRoomById((await this.listingOf(zone)).roomId) as ZoneRoom;
  }

  /** Gives every room the realm's latest content. A zone that has gone loses its room. */
  async reload(looksDifferent: (zone: string) => boolean): Promise<void> {
    const rooms = [...this.rooms];
    for (const [zone] of rooms) if (!this.realm.content.zones.has(zone)) this.rooms.delete(zone);
    for (const [zone, listing] of rooms) {
      // A room that failed to open was reported to whoever asked for it.
      const { roomId = "" } = (await listing.catch(() => undefined)) ?? {};
      const room = matchMaker.getLocalRoomById(roomId) as ZoneRoom | undefined;
      try {
        room?.reload(looksDifferent(zone));
      } catch (error) {
        room?.onUncaughtException(error as Error, "a reload");
      }
    }
  }

  /** Call when a room has closed. */
  async forget(zone: string, roomId: string): Promise<void> {
    const listing = this.rooms.get(zone);
    if ((await listing)?.roomId === roomId && this.rooms.get(zone) === listing) this.rooms.delete(zone);
  }

  private listingOf(zone: string): Promise<IRoomCache> {
    let listing = this.rooms.get(zone);
    if (!listing) {
      listing = matchMaker.createRoom(ROOM_NAME, { zone });
      this.rooms.set(zone, listing);
      listing.catch(() => this.rooms.delete(zone));
    }
    return listing;
  }
}
