import { type Response, Router } from "express";
import type { Content } from "../loading/load-content.js";
import { Refused } from "./refusal.js";
import { sceneryOf } from "./scenery.js";

/** What a browser needs to draw the world. */
export function contentRoutes(current: () => Content): Router {
  const router = Router();
  const sceneries = new WeakMap<object, string>();
  router.get("/api/zones/:zone", (request, response) => {
    const zone = current().zones.get(request.params.zone);
    if (!zone) throw new Refused(404, "There is no such zone.");
    if (!sceneries.has(zone)) sceneries.set(zone, JSON.stringify(sceneryOf(zone, current())));
    response.type("json").send(sceneries.get(zone));
  });

  const sendImage = (response: Response, file: string | undefined) => {
    if (!file) throw new Refused(404, "There is no such image.");
    // The page may be another site's, or another process's.
    response.set("cross-origin-resource-policy", "cross-origin");
    response.type(file.split(".").at(-1)!).sendFile(current().folder.realFile(file), { dotfiles: "allow" });
  };
  router.get("/api/zones/:zone/tilesets/:index", ({ params }, response) => {
    sendImage(response, current().zones.get(params.zone)?.images[Number(params.index)]);
  });
  router.get("/api/pictures/:id", ({ params }, response) => sendImage(response, current().pictures.get(params.id)));

  return router;
}
