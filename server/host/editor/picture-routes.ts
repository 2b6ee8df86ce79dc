import { Router } from "express";
import type { EditorContext } from "./context.js";

/** Paths are from `/api/editor`. The builder is signed in, and a JSON body is parsed. */
export function pictureRoutes(_context: EditorContext): Router {
  return Router();
}
