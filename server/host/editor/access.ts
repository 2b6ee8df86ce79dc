import express, { type Request, type RequestHandler, Router } from "express";
import { z } from "zod";
import type { Account } from "../../store/accounts.js";
import { EditorWatches } from "../editor-watches.js";
import { Refused } from "../refusal.js";
import { asked, builderOf, type EditorContext } from "./context.js";

const DAY_MS = 86_400_000;

const proof = z.union([z.object({ key: z.string() }), z.object({ name: z.string(), password: z.string() })]);

/** Even the sites of `--origins`, which may play, may not build. */
const refuseOtherSites: RequestHandler = (request, _response, next) => {
  const [site, origin] = [request.get("sec-fetch-site"), request.get("origin")];
  const isOwn = site
    ? ["same-origin", "none"].includes(site)
    : !origin || URL.parse(origin)?.host === request.get("host");
  if (!isOwn) throw new Refused(403, "Only the editor's own page may use the editor.");
  next();
};

/** Never a cookie or a password that the browser remembers, which it would send for any page. */
function tokenOf(request: Request): string {
  const [, token] = /^Bearer (\S+)$/i.exec(request.get("authorization") ?? "") ?? [];
  if (!token) throw new Refused(401, "Sign in as a builder.");
  return token;
}

function requireBuilder(account: Account): Account {
  if (account.role === "player") throw new Refused(403, "The editor is for builders. Ask the operator for that role.");
  return account;
}

/** Signs builders in and out, and lets nobody else past. */
export function accessRoutes({ backend, signIn, settings }: EditorContext): Router {
  const { accounts, editorSessions } = backend;
  const watches = new EditorWatches(backend);
  const router = Router();
  router.use(refuseOtherSites);
  router.post("/sign-in", express.json({ limit: "8kb" }), async (request, response) => {
    const given = asked(request, proof);
    const account = await ("key" in given
      ? editorSessions.redeem(given.key)
      : signIn.withPassword(given.name.normalize().trim(), given.password, request));
    if (!account)
      throw new Refused(401, "That link is used or too old. Get another with: populace account NAME --editor-link");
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
