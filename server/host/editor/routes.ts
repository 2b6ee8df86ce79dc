import { statSync } from "node:fs";
import path from "node:path";
import express, { Router } from "express";
import { isInCode } from "../../loading/define-content.js";
import { type DraftOwner, OWNER_HEADER } from "../../protocol/editor.js";
import { HttpError } from "../errors.js";
import { packageFile } from "../package-files.js";
import { accessRoutes } from "./access.js";
import { builderOf, type EditorContext } from "./context.js";
import { versionOf } from "./files/disk.js";
import { fileRoutes } from "./files/routes.js";
import { liveRoutes } from "./live/routes.js";
import { pictureRoutes } from "./pictures.js";

/** Tells a page which world and account own its drafts, and refuses a page that was opened for others. */
function ownerRoutes({ reloader }: EditorContext): Router {
  const root = path.resolve(reloader.content.folder.root);
  // These identify the folder: they are the same in every process, but differ for a copy or a replacement.
  const { ino, birthtimeNs } = statSync(root, { bigint: true });
  const router = Router();
  router.use((request, response, next) => {
    const { id, name } = builderOf(response);
    const owner: DraftOwner = {
      id: versionOf(`${ino} ${birthtimeNs} ${id}`),
      world: path.basename(root),
      builder: name,
    };
    if (request.path === "/owner") return void response.json(owner);
    if ((request.get(OWNER_HEADER) ?? owner.id) !== owner.id)
      throw new HttpError(
        412,
        "This page was opened for another world or account. Reload it. Your unsaved changes are kept.",
      );
    next();
  });
  return router;
}

/** The editor's page, which holds no content, and its API, which is for builders and operators. */
export function editorRoutes(context: EditorContext): Router {
  const router = Router();
  router.use("/editor", express.static(packageFile("dist/editor")));
  router.use("/api/editor", accessRoutes(context), express.json({ limit: "8mb" }), liveRoutes(context));
  if (isInCode(context.reloader.content))
    return router.use("/api/editor", () => {
      throw new HttpError(404, "This game's content is in code, so it has no files to edit.");
    });
  return router.use("/api/editor", ownerRoutes(context), fileRoutes(context), pictureRoutes(context));
}
