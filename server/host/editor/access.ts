import express, { type Request, type RequestHandler, Router } from "express";
import { z } from "zod";
import { LIVE_LIMITS } from "../../protocol/editor-live.js";
import type { Account, StoredSession } from "../../store/accounts.js";
import { endReason } from "../../store/sessions.js";
import type { Backend } from "../backend.js";
import { HttpError } from "../errors.js";
import { builderOf, type EditorContext, parseRequest } from "./context.js";

/** The live watches that were asked for through this process. Each ends with its session, and frees what it possessed. */
export class EditorWatches {
  private readonly stops = new Map<string, () => void>();

  constructor(private readonly backend: Backend) {}

  renew({ name: by, token_hash }: Account & StoredSession, { zone, watcher }: { zone: string; watcher: string }): void {
    const { sessions, clock, cluster, live } = this.backend;
    const key = JSON.stringify([by, zone, watcher]);
    const lapsesAt = clock.now() + LIVE_LIMITS.lapseSeconds * 1000;
    this.stops.get(key)?.();
    const stop = sessions.watch(token_hash, (session) => {
      const hasEnded = endReason(session) !== undefined || session?.role === "player";
      if (!hasEnded && clock.now() <= lapsesAt) return;
      stop();
      this.stops.delete(key);
      if (!hasEnded) return;
      const question = { by, watcher, order: { do: "leave" } } as const;
      // If the zone cannot be reached, the watch lapses by itself.
      (cluster?.ask(zone, question) ?? live.answer(zone, question)).catch(() => {});
    });
    this.stops.set(key, stop);
  }
}

const DAY_MS = 86_400_000;

const proof = z.union([z.object({ key: z.string() }), z.object({ name: z.string(), password: z.string() })]);

/** Even the sites of `--origins`, which may play, may not build. */
const refuseOtherSites: RequestHandler = (request, _response, next) => {
  const [site, origin] = [request.get("sec-fetch-site"), request.get("origin")];
  const isOwn = site
    ? ["same-origin", "none"].includes(site)
    : !origin || URL.parse(origin)?.host === request.get("host");
  if (!isOwn) throw new HttpError(403, "Only the editor's own page may use the editor.");
  next();
};

/** Never a cookie or a password that the browser remembers, which it would send for any page. */
function tokenOf(request: Request): string {
  const [, token] = /^Bearer (\S+)$/i.exec(request.get("authorization") ?? "") ?? [];
  if (!token) throw new HttpError(401, "Sign in as a builder.");
  return token;
}

function requireBuilder(account: Account): Account {
  if (account.role === "player")
    throw new HttpError(403, "The editor is for builders. Ask the operator for that role.");
  return account;
}

/** Signs builders in and out, and lets nobody else past. */
export function accessRoutes({ backend, signIn, settings }: EditorContext): Router {
  const { accounts, editorSessions } = backend;
  const watches = new EditorWatches(backend);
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
    const renew = () => watches.renew(response.locals.account, request.body);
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
