import express, { type Request, type Response, Router } from "express";
import { z } from "zod";
import { StepQueue } from "../../formats/steps.js";
import type { Content } from "../../loading/load-content.js";
import type { Backend } from "../backend.js";
import { sceneryOf } from "../client-map.js";
import { HttpError } from "../errors.js";
import type { SignIn } from "./sign-in.js";

/** A credential may be a signed token of a few kilobytes. */
export const BODY_LIMIT = "8kb";

const optional = z.string().optional();
const passwordRequest = z.object({ token: z.string(), password: z.string(), current: optional, visit: optional });
const tokenRequest = z.object({ token: z.string() });

export function bodyOf<Schema extends z.ZodObject>({ body }: Request, schema: Schema): z.output<Schema> {
  const { data } = schema.safeParse(body);
  if (data) return data;
  const keys = Object.keys(schema.shape).map((key) => (key === "exactName" ? `${key} (true or false)` : key));
  throw new HttpError(400, `Send a JSON object with text for its keys, which are: ${keys.join(", ")}.`);
}

export function accountRoutes(backend: Backend, signIn: SignIn): Router {
  const router = Router();
  const json = express.json({ limit: BODY_LIMIT });

  router.post("/api/password", json, async (request, response) => {
    await signIn.setPassword(bodyOf(request, passwordRequest), request);
    response.status(204).end();
  });

  router.post("/api/sign-out", json, async (request, response) => {
    await backend.accounts.signOut(bodyOf(request, tokenRequest).token);
    response.status(204).end();
  });

  return router;
}

/** What a browser needs to draw the world. */
export function contentRoutes(current: () => Content): Router {
  const router = Router();
  const maps = new WeakMap<object, Promise<{ json: Buffer; etag: string }>>();
  const queue = new StepQueue();
  router.get("/api/zones/:zone", async (request, response) => {
    const zone = current().zones.get(request.params.zone);
    if (!zone) throw new HttpError(404, "There is no such zone.");
    if (!maps.has(zone)) maps.set(zone, queue.add(sceneryOf(zone, current())));
    const { json, etag } = await maps.get(zone)!;
    response.type("json").set("etag", etag).send(json);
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
