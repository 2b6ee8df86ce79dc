import express, { type Request, type RequestHandler, Router } from "express";
import { z } from "zod";
import { type InspectRequest, LIVE_LIMITS } from "../../protocol/editor-live.js";
import type { Account, StoredSession } from "../../store/accounts.js";
import { DAY_MS, endReason } from "../../store/sessions.js";
import { HttpError } from "../errors.js";
import { bearerToken } from "../http/sign-in.js";
import { builderOf, type EditorContext, parseRequest } from "./context.js";

const proof = z.union([z.object({ key: z.string() }), z.object({ name: z.string(), password: z.string() })]);

/** The sites in `--origins` may play, but may not use the editor. */
const refuseOtherSites: RequestHandler = (request, _response, next) => {
  const [site, origin] = [request.get("sec-fetch-site"), request.get("origin")];
  const isOwn = site
    ? ["same-origin", "none"].includes(site)
    : !origin || URL.parse(origin)?.host === request.get("host");
  if (!isOwn) throw new HttpError(403, "Only the editor's own page may use the editor.");
  next();
};

/** Cookies and basic auth are not accepted, because a browser would send them for any page. */
function tokenOf(request: Request): string {
  const token = bearerToken(request);
  if (!token) throw new HttpError(401, "Sign in as a builder.");
  return token;
}

function requireBuilder(account: Account): Account {
  if (account.role === "player")
    throw new HttpError(403, "The editor is for builders. Ask the operator for that role.");
  return account;
}

/** Signs builders in and out, and refuses every other request that has no builder's token. */
export function accessRoutes({ backend, signIn, settings }: EditorContext): Router {
  const { accounts, editorSessions, sessions, clock } = backend;
  const stopWatching = new Map<string, () => void>();

  /** When a builder's session ends, they stop watching the zone, which releases any NPC that they possess. */
  function renewWatch({ name: by, token_hash }: Account & StoredSession, { zone, watcher }: InspectRequest): void {
    const key = JSON.stringify([by, zone, watcher]);
    const expiresAt = clock.now() + LIVE_LIMITS.lapseSeconds * 1000;
    stopWatching.get(key)?.();
    const stop = sessions.watch(token_hash, (session) => {
      const hasEnded = endReason(session) !== undefined || session?.role === "player";
      if (!hasEnded && clock.now() <= expiresAt) return;
      stop();
      stopWatching.delete(key);
      // If the zone cannot be reached, the watch expires by itself.
      if (hasEnded) backend.askZone(zone, { by, watcher, order: { do: "leave" } }).catch(() => {});
    });
    stopWatching.set(key, stop);
  }

  const router = Router();
  router.use(refuseOtherSites);
  router.post("/sign-in", express.json({ limit: "8kb" }), async (request, response) => {
    const given = parseRequest(request, proof);
    const account = await ("key" in given
      ? editorSessions.redeem(given.key)
      : signIn.withPassword(given.name.normalize().trim(), given.password, request));
    if (!account)
      throw new HttpError(401, "That link is used or too old. Get another with: populace account NAME --editor-link");
    const { name, role } = requireBuilder(account);
    response.json({ name, role, token: await editorSessions.newToken(account, settings.tokenDays * DAY_MS) });
  });
  router.use(async (request, response, next) => {
    response.locals.account = requireBuilder(await signIn.withToken(tokenOf(request)));
    next();
  });
  router.post(["/live/look", "/live/order"], (request, response, next) => {
    // By then the route has read and checked the body. A refused order renews a watch too.
    const renew = () => renewWatch(response.locals.account, request.body);
    response.once("finish", () => [200, 422].includes(response.statusCode) && renew());
    next();
  });
  router.get("/me", (_request, response) => {
    const { name, role } = builderOf(response);
    response.json({ name, role });
  });
  router.post("/sign-out", async (request, response) => {
    await accounts.endSession(tokenOf(request));
    response.status(204).end();
  });
  return router;
}
