import { logger, matchMaker } from "@colyseus/core";
import express, { type ErrorRequestHandler, type Express, type Response } from "express";
import helmet from "helmet";
import { z } from "zod";
import { FileError } from "../formats/files.js";
import type { Content } from "../loading/load-content.js";
import { nameProblem } from "../sim/players.js";
import type { Lobby } from "./lobby.js";
import { packageFile } from "./package-files.js";
import { sceneryOf } from "./scenery.js";

const joinRequest = z.object({
  name: z.string().optional(),
  token: z.string().optional(),
  operatorKey: z.string().optional(),
});
const reconnectRequest = z.object({ reconnectionToken: z.string() });

const refuse = (response: Response, status: number, message: string) =>
  void response.status(status).type("text").send(message);

const handleError: ErrorRequestHandler = (error, _request, response, next) => {
  if (response.headersSent) next(error);
  else if (error instanceof FileError) refuse(response, 404, "That file has gone.");
  else if (error.status >= 400 && error.status < 500) refuse(response, error.status, `Bad request: ${error.message}.`);
  else {
    logger.error(error.stack);
    refuse(response, 503, "The server cannot do that now.");
  }
};

/** Every HTTP route. Colyseus's own are not mounted, because they let a client make rooms. */
export function createApp(current: () => Content, lobby: Lobby): Express {
  const app = express();
  const json = express.json({ limit: "1kb" });
  const directives = {
    imgSrc: ["'self'", "data:", "blob:"],
    // The server speaks plain HTTP. TLS belongs to a proxy in front of it.
    upgradeInsecureRequests: null,
  };
  app.use(helmet({ contentSecurityPolicy: { directives }, strictTransportSecurity: false }));

  app.post("/api/join", json, async (request, response) => {
    const { data } = joinRequest.safeParse(request.body);
    if (!data) return refuse(response, 400, 'Send JSON such as { "name": "ann" }.');
    const name = data.name?.normalize().trim();
    const problem = name === undefined ? undefined : nameProblem(name);
    if (problem) return refuse(response, 400, problem);
    const isOperator = data.operatorKey !== undefined;
    if (isOperator && !lobby.isOperatorKey(data.operatorKey!))
      return refuse(response, 403, "That is not the operator key.");
    response.set("cache-control", "no-store").json(await lobby.seat({ name, token: data.token }, isOperator));
  });

  // What `client.reconnect()` calls in every Colyseus SDK.
  app.post("/matchmake/reconnect/:roomId", json, async (request, response) => {
    const options = reconnectRequest.safeParse(request.body).data;
    const seat = options && (await matchMaker.reconnect(request.params.roomId, options).catch(() => undefined));
    if (seat) response.json(seat);
    else response.status(404).json({ error: "That seat has expired. Ask POST /api/join for another." });
  });

  const sceneries = new WeakMap<object, string>();
  app.get("/api/zones/:zone", (request, response) => {
    const zone = current().zones.get(request.params.zone);
    if (!zone) return refuse(response, 404, "There is no such zone.");
    if (!sceneries.has(zone)) sceneries.set(zone, JSON.stringify(sceneryOf(zone, current())));
    response.type("json").send(sceneries.get(zone));
  });

  const sendImage = (response: Response, file: string | undefined) => {
    if (!file) return refuse(response, 404, "There is no such image.");
    response.type(file.split(".").at(-1)!).sendFile(current().folder.realFile(file), { dotfiles: "allow" });
  };
  app.get("/api/zones/:zone/tilesets/:index", ({ params }, response) => {
    sendImage(response, current().zones.get(params.zone)?.images[Number(params.index)]);
  });
  app.get("/api/pictures/:id", ({ params }, response) => sendImage(response, current().pictures.get(params.id)));

  app.use(express.static(packageFile("dist/client-demo")));
  app.use((_request, response) => refuse(response, 404, "There is nothing here."));
  app.use(handleError);
  return app;
}
