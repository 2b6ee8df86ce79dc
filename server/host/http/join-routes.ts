import { setTimeout as sleep } from "node:timers/promises";
import express, { type Request, type Response, Router } from "express";
import { z } from "zod";
import type { JoinReply, Seat, Session } from "../../protocol/messages.js";
import { resumeSeat } from "../../rooms/colyseus/matchmaker.js";
import type { SeatTicket } from "../../rooms/sessions/seat-ticket.js";
import type { Backend } from "../backend.js";
import { HttpError, throttledLogger, Unavailable } from "../errors.js";
import { ROOM_NAME } from "../zone-rooms.js";
import type { Guard } from "./guard.js";
import { BODY_LIMIT, bodyOf } from "./player-routes.js";
import type { SignIn } from "./sign-in.js";

/** Long enough for a zone to pass to another process, and shorter than an SDK waits. */
const SEAT_WAIT_MS = 8000;
const SEAT_RETRY_MS = 250;
const HOW_TO_JOIN = `Call joinOrCreate("${ROOM_NAME}"). The server chooses the room.`;

const optional = z.string().optional();
const joinRequest = z.object({
  name: optional,
  exactName: z.boolean().optional(),
  password: optional,
  token: optional,
  credential: optional,
  visit: optional,
});
const reconnectRequest = z.object({ reconnectionToken: z.string() });

/** The ways to get a seat. They replace Colyseus's own routes, which would let a client choose and create rooms. */
export function joinRoutes(backend: Backend, signIn: SignIn, guard: Guard, guests: boolean): Router {
  const router = Router();
  const json = express.json({ limit: BODY_LIMIT });
  const logError = throttledLogger("Players cannot join");

  /** Signs a player in, and has `reserve` find their seat. Without one, the reply says what to wait for. */
  async function join(
    request: Request,
    reserve: (ticket: SeatTicket, session: Session) => Promise<Seat>,
  ): Promise<JoinReply> {
    const given = bodyOf(request, joinRequest);
    let session: Session | undefined;
    try {
      // Checked first, so that no guest is created for nothing. In a cluster, the zone's own process checks.
      if (!backend.cluster) backend.rooms.checkSpace();
      guard.checkSpaceFor(request);
      const begun = await signIn.begin(given, request);
      session = begun.session;
      return { seat: await reserve(begun.ticket, session), session };
    } catch (error) {
      if (error instanceof HttpError) throw error;
      const { what, cause, message } = error instanceof Unavailable ? error : new Unavailable("database", error);
      logError(cause);
      return { wait: what, error: message, session };
    }
  }

  /** A new guest who is turned away never learns their token, so their name is freed for their next try. */
  async function seatNewGuest(ticket: SeatTicket, response: Response): Promise<Seat> {
    const deadline = performance.now() + SEAT_WAIT_MS;
    for (;;) {
      try {
        return await backend.seat(ticket);
      } catch (error) {
        await sleep(SEAT_RETRY_MS);
        if (performance.now() <= deadline && !response.closed) continue;
        await backend.accounts.discardGuest(ticket.accountId).catch(logError);
        throw error;
      }
    }
  }

  router.get("/api/join", (_request, response) => void response.json({ guests }));

  router.post("/api/join", json, async (request, response) => {
    const reply = await join(request, (ticket) => backend.seat(ticket));
    response.status(reply.seat ? 200 : 503).json({ ...reply, peers: backend.cluster?.peers });
  });

  // What `client.reconnect()` calls in every Colyseus SDK.
  router.post("/matchmake/reconnect/:roomId", json, async (request, response) => {
    const options = reconnectRequest.safeParse(request.body).data;
    const seat = options && (await resumeSeat(request.params.roomId, options).catch(() => undefined));
    if (!seat) throw new HttpError(404, "That seat has expired. Join again.");
    response.json(seat);
  });

  router.post("/matchmake/:method/:roomName", json, async (request, response) => {
    const { method, roomName } = request.params;
    if (!["joinOrCreate", "join"].includes(method) || roomName !== ROOM_NAME) throw new HttpError(400, HOW_TO_JOIN);
    // An SDK that is given no options may send no body. Another type of body must not be taken for a new guest's.
    if (request.is("json") === null || request.get("content-length") === "0") request.body = {};
    const { seat, error } = await join(request, (ticket, session) => {
      // An SDK shows its caller nothing of this reply, so the room tells them their session.
      const withSession = { ...ticket, session };
      const isNew = session.isGuest && request.body.token === undefined;
      return isNew ? seatNewGuest(withSession, response) : backend.seat(withSession);
    });
    if (!seat) throw new HttpError(503, error!);
    response.json(seat);
  });
  return router;
}
