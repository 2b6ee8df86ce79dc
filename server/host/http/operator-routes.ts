import type { MonitorOptions } from "@colyseus/monitor";
import basicAuth from "basic-auth";
import { type RequestHandler, Router } from "express";
import { ROLES, type Role } from "../../protocol/messages.js";
import type { Backend } from "../backend.js";
import { HttpError } from "../errors.js";
import { importMonitor } from "../late-imports.js";
import { bearerToken, type SignIn } from "./sign-in.js";

const CHALLENGE = { "www-authenticate": 'Basic realm="Populace", charset="UTF-8"' };
const COLUMNS: MonitorOptions["columns"] = [
  { metadata: "zone" },
  "roomId",
  "clients",
  "elapsedTime",
  "processId",
  "publicAddress",
];

/** Lets in a role and those above it, by name and password or by token. */
const requireRole =
  (signIn: SignIn, role: Role): RequestHandler =>
  async (request, _response, next) => {
    // A browser adds a remembered password to any site's request, and the monitor acts on a plain GET.
    const isForeign = ["cross-site", "same-site"].includes(request.get("sec-fetch-site") ?? "");
    if (isForeign) throw new HttpError(403, "Type this address yourself. Links from other sites are refused.");
    const login = basicAuth(request);
    const token = bearerToken(request);
    const signingIn = login ? signIn.withPassword(login.name, login.pass, request) : token && signIn.withToken(token);
    if (!signingIn) throw new HttpError(401, `Sign in as ${role === "operator" ? "an" : "a"} ${role}.`, CHALLENGE);
    const account = await signingIn.catch((error) =>
      Promise.reject(error.status === 401 ? new HttpError(401, error.message, CHALLENGE) : error),
    );
    if (ROLES.indexOf(account.role) < ROLES.indexOf(role)) throw new HttpError(403, `That is for ${role}s.`);
    next();
  };

export function operatorRoutes(backend: Backend, signIn: SignIn): Router {
  const router = Router();
  const operators = requireRole(signIn, "operator");
  let monitor: Promise<RequestHandler> | undefined;

  router.get("/healthz", (_request, response) => void response.type("text").send("ok"));
  router.get("/readyz", async (_request, response) => {
    const [status, text] = (await backend.isReady()) ? [200, "ready"] : [503, "not ready"];
    response.status(status).type("text").send(text);
  });
  router.get("/metrics", operators, async (_request, response) => {
    const { type, text } = await backend.metrics.read();
    response.set("content-type", type).send(text);
  });
  router.post("/api/reload", requireRole(signIn, "builder"), async (_request, response) => {
    if (!(await backend.reload()))
      throw new HttpError(422, 'The content has errors, so nothing changed. Run "populace check".');
    response.status(204).end();
  });
  router.use("/monitor", operators, async (request, response, next) => {
    monitor ??= importMonitor().then(({ monitor }) => monitor({ columns: COLUMNS }) as RequestHandler);
    (await monitor)(request, response, next);
  });
  return router;
}
