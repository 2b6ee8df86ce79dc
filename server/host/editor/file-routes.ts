import { Router } from "express";
import { z } from "zod";
import { asked, type EditorContext } from "./context.js";
import { requireText } from "./disk.js";
import { catalogOf } from "./listing.js";
import { describeFile } from "./open-file.js";
import { identify } from "./paths.js";
import { schemasOf } from "./schemas.js";

const aFile = z.object({ file: z.string().max(1000) });

/** Reading and changing content files. protocol/editor.ts has the shapes. */
export function fileRoutes({ reloader }: EditorContext): Router {
  const router = Router();
  router.get("/schemas", (_request, response) => void response.json(schemasOf(reloader.content.grammar)));
  router.get("/catalog", (_request, response) => void response.json(catalogOf(reloader.content)));
  router.get("/file", (request, response) => {
    const { content } = reloader;
    const { file } = identify(asked(request, aFile).file);
    response.json(describeFile(content, content.survey(), file, requireText(content.folder.root, file)));
  });
  return router;
}
