import express, { Router } from "express";
import { isInCode } from "../../loading/define-content.js";
import { packageFile } from "../package-files.js";
import { Refused } from "../refusal.js";
import { accessRoutes } from "./access.js";
import type { EditorContext } from "./context.js";
import { fileRoutes } from "./file-routes.js";
import { liveRoutes } from "./live-routes.js";
import { ownerRoutes } from "./owner.js";
import { pictureRoutes } from "./picture-routes.js";

function refuseFiles(): never {
  throw new Refused(404, "This game's content is in code, so it has no files to edit.");
}

/** The editor's page, which holds no content, and its API, which is for builders and operators. */
export function editorRoutes(context: EditorContext): Router {
  const router = Router();
  router.use("/editor", express.static(packageFile("dist/editor")));
  router.use(
    "/api/editor",
    accessRoutes(context),
    express.json({ limit: "8mb" }),
    liveRoutes(context),
    isInCode(context.reloader.content)
      ? refuseFiles
      : [ownerRoutes(context), fileRoutes(context), pictureRoutes(context)],
  );
  return router;
}
