import { logger } from "@colyseus/core";
import cors from "cors";
import express, { type ErrorRequestHandler, type Request, type Response, type Router } from "express";
import helmet from "helmet";
import { FileError } from "../../formats/files.js";
import { HttpError } from "../errors.js";
import { packageFile } from "../package-files.js";
import type { Guard } from "./guard.js";

function refuse(response: Response, status: number, message: string): void {
  // This is the form in which a Colyseus SDK reads an error.
  if (response.req.originalUrl.startsWith("/matchmake/"))
    response.status(status).json({ code: status, error: message });
  else response.status(status).type("text").send(message);
}

const handleError: ErrorRequestHandler = (error, _request, response, next) => {
  if (response.headersSent) next(error);
  else if (error instanceof HttpError) refuse(response.set(error.headers), error.status, error.message);
  else if (error instanceof FileError) refuse(response, 404, "That file has gone.");
  // The parser's own message would quote the body, which may hold a password.
  else if (error.type === "entity.parse.failed") refuse(response, 400, "Bad request: the body is not JSON.");
  else if (error.status >= 400 && error.status < 500) refuse(response, error.status, `Bad request: ${error.message}.`);
  else {
    logger.error(error.stack);
    refuse(response, 503, "The server cannot do that now.");
  }
};

interface Routes {
  /** Replies that are never to be cached. */
  private: Router[];
  public: Router[];
}

/** `peers` gives the public address of each process of a cluster, to which pages must be able to connect. */
export function createApp(guard: Guard, routes: Routes, peers: () => readonly string[] | undefined): express.Express {
  const app = express();
  const anyPeer = (request: unknown) => {
    // A process that starts after the page has loaded is most likely on another port of the same host.
    const own = URL.parse(`http://${(request as Request).headers.host}`)?.hostname.match(/^[\w.-]+$/)?.[0];
    const hosts = peers()?.map((peer) => peer.split("/")[0]!);
    if (own) hosts?.push(`${own}:*`);
    const origins = hosts?.flatMap((host) => ["http", "https", "ws", "wss"].map((scheme) => `${scheme}://${host}`));
    return ["'self'", ...(origins ?? [])].join(" ");
  };
  const directives = {
    imgSrc: [anyPeer, "data:", "blob:"],
    connectSrc: [anyPeer],
    // The monitor links to a font of Google's, which it does not use.
    styleSrc: ["'self'", "'unsafe-inline'"],
    // The server speaks plain HTTP. TLS belongs to a proxy in front of it.
    upgradeInsecureRequests: null,
  };
  const security = {
    contentSecurityPolicy: { directives },
    crossOriginResourcePolicy: { policy: "same-site" },
    strictTransportSecurity: false,
  } as const;
  app.use(helmet(security));
  app.use(["/api", "/matchmake", "/readyz", "/metrics", "/monitor"], async (request, _response, next) => {
    guard.checkOrigin(request);
    await guard.requests.take(guard.addressOf(request));
    next();
  });
  // This allows any origin, because the guard has already refused unknown ones.
  app.use("/api", cors({ origin: true, maxAge: 600 }));
  // The SDK always sends credentials. These routes read no cookie, unlike the editor's.
  app.use("/matchmake", cors({ origin: true, maxAge: 600, credentials: true }));
  app.use(routes.public);
  app.use(express.static(packageFile("dist/client-demo")));
  app.use((_request, response, next) => {
    response.set("cache-control", "no-store");
    next();
  });
  app.use(routes.private);
  app.use((_request, response) => refuse(response, 404, "There is nothing here."));
  app.use(handleError);
  return app;
}
