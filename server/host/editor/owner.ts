import { statSync } from "node:fs";
import path from "node:path";
import { Router } from "express";
import { type DraftOwner, OWNER_HEADER } from "../../protocol/editor.js";
import { Refused } from "../refusal.js";
import { builderOf, type EditorContext } from "./context.js";
import { versionOf } from "./disk.js";

/** Tells a page whose its drafts are, and turns away a page that was opened for another world or account. */
export function ownerRoutes({ reloader }: EditorContext): Router {
  const root = path.resolve(reloader.content.folder.root);
  // The folder itself, which every process of a cluster shares. Neither a copy nor another made at its path has these.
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
      throw new Refused(
        412,
        "This page was opened for another world or account. Reload it. Your unsaved changes are kept.",
      );
    next();
  });
  return router;
}
