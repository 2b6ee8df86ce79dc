import express, { type Request, type Response, Router } from "express";
import { z } from "zod";
import type { Content } from "../../loading/load-content.js";
import type { JoinReply, Session } from "../../protocol/messages.js";
import { resumeSeat } from "../../rooms/colyseus/matchmaker.js";
import type { Backend } from "../backend.js";
import { clientMapOf } from "../client-map.js";
import { HttpError, throttledLogger, Unavailable } from "../errors.js";
import type { Guard } from "./guard.js";
import type { SignIn } from "./sign-in.js";

const optional = z.string().optional();
const joinRequest = z.object({
  name: optional,
  exactName: z.boolean().optional(),
  password: optional,
  token: optional,
  credential: optional,
  visit: optional,
});
const passwordRequest = z.object({ token: z.string(), password: z.string(), current: optional, visit: optional });
const tokenRequest = z.object({ token: z.string() });
const reconnectRequest = z.object({ reconnectionToken: z.string() });

function bodyOf<Schema extends z.ZodObject>({ body }: Request, schema: Schema): z.output<Schema> {
  const { data } = schema.safeParse(body);
  if (data) return data;
  const keys = Object.keys(schema.shape).map((key) => (key === "exactName" ? `${key} (true or false)` : key));
  throw new HttpError(400, `Send a JSON object with text for its keys, which are: ${keys.join(", ")}.`);
}

/** Joining and account requests. They replace Colyseus's own routes, which would let a client create rooms. */
export function accountRoutes(backend: Backend, signIn: SignIn, guard: Guard, guests: boolean): Router {
  const router = Router();
  // A credential may be a signed token of a few kilobytes.
  const json = express.json({ limit: "8kb" });
  const logError = throttledLogger("Players cannot join");

  router.get("/api/join", (_request, response) => void response.json({ guests }));

  router.post("/api/join", json, async (request, response) => {
    const given = bodyOf(request, joinRequest);
    const reply = (status: number, fields: JoinReply) =>
      response.status(status).json({ ...fields, session, peers: backend.cluster?.peers });
    let session: Session | undefined;
    try {
      // Checked first, so that no guest is created for nothing. In a cluster, the zone's own process checks.
      if (!backend.cluster) backend.rooms.checkSpace();
      guard.checkSpaceFor(request);
      const begun = await signIn.begin(given, request);
      session = begun.session;
      reply(200, { seat: await backend.seat(begun.ticket) });
    } catch (error) {
      if (error instanceof HttpError) throw error;
      const { what, cause, message } = error instanceof Unavailable ? error : new Unavailable("database", error);
      logError(cause);
      reply(503, { wait: what, error: message });
    }
  });

  router.post("/api/password", json, async (request, response) => {
    await signIn.setPassword(bodyOf(request, passwordRequest), request);
    response.status(204).end();
  });

  router.post("/api/sign-out", json, async (request, response) => {
    await backend.accounts.signOut(bodyOf(request, tokenRequest).token);
    response.status(204).end();
  });

  // What `client.reconnect()` calls in every Colyseus SDK.
  router.post("/matchmake/reconnect/:roomId", json, async (request, response) => {
    const options = reconnectRequest.safeParse(request.body).data;
    const seat = options && (await resumeSeat(request.params.roomId, options).catch(() => undefined));
    if (seat) response.json(seat);
    else response.status(404).json({ error: "That seat has expired. Ask POST /api/join for another." });
  });
  return router;
}

/** What a browser needs to draw the world. */
export function contentRoutes(current: () => Content): Router {
  const router = Router();
  const maps = new WeakMap<object, string>();
  router.get("/api/zones/:zone", (request, response) => {
    const zone = current().zones.get(request.params.zone);
    if (!zone) throw new HttpError(404, "There is no such zone.");
    if (!maps.has(zone)) maps.set(zone, JSON.stringify(clientMapOf(zone, current())));
    response.type("json").send(maps.get(zone));
  });

  const sendImage = (response: Response, file: string | undefined) => {
    if (!file) throw new HttpError(404, "There is no such image.");
    // The page may come from another site or another process.
    response.set("cross-origin-resource-policy", "cross-origin");
    response.type(file.split(".").at(-1)!).sendFile(current().folder.realFile(file), { dotfiles: "allow" });
  };
  router.get("/api/zones/:zone/tilesets/:index", ({ params }, response) => {
    sendImage(response, current().zones.get(params.zone)?.images[Number(params.index)]);
  });
  router.get("/api/pictures/:id", ({ params }, response) => sendImage(response, current().pictures.get(params.id)));

  return router;
}
