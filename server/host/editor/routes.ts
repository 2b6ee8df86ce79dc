import express, { Router } from "express";
import { packageFile } from "../package-files.js";
import { accessRoutes } from "./access.js";
import type { EditorContext } from "./context.js";
import { fileRoutes } from "./file-routes.js";
import { liveRoutes } from "./live-routes.js";
import { pictureRoutes } from "./picture-routes.js";

/** The editor's page, which holds no content, and its API, which is for builders and operators. */
export function editorRoutes(context: EditorContext): Router {
  const router = Router();
  router.use("/editor", express.static(packageFile("dist/editor")));
  router.use(
    "/api/editor",
    accessRoutes(context),
    express.json({ limit: "8mb" }),
    fileRoutes(context),
    liveRoutes(context),
    pictureRoutes(context),
  );
  return router;
}
