import { type ErrorRequestHandler, Router } from "express";
import { z } from "zod";
import { LPML_LIMITS } from "../../../formats/lpml/index.js";
import type { Steps } from "../../../formats/steps.js";
import type { Json } from "../../../protocol/editor.js";
import { type EditorContext, jsonRoutes } from "../context.js";
import { schemasOf } from "../schemas.js";
import { FileEditor } from "./file-editor.js";
import { catalogOf, Search } from "./listing.js";
import { createZone, duplicate, remove, rename } from "./operations.js";
import { usesOf } from "./renames.js";
import { EditError, Workspace } from "./workspace.js";

const isShallow = (value: unknown, depth: number = LPML_LIMITS.nesting): boolean =>
  typeof value !== "object" ||
  value === null ||
  (depth > 0 && Object.values(value).every((inner) => isShallow(inner, depth - 1)));

const name = z.string().max(1000);
const side = z.int().min(2).max(512).optional();
const aFile = z.object({ file: name });
const withId = aFile.extend({ id: name });
const edit = aFile.extend({
  version: name.optional(),
  text: z.string(),
  base: z.string().optional(),
  value: z.custom<Json>((value) => isShallow(value), "it is nested too deeply").optional(),
});
const drafts = z.array(edit).default([]);

const sendRefusal: ErrorRequestHandler = (error, _request, response, next) => {
  if (error instanceof EditError) response.status(error.status).json(error.reply);
  else next(error);
};

/** Reading and changing content files. protocol/editor.ts has the shapes. */
export function fileRoutes(context: EditorContext): Router {
  const router = Router();
  const workspace = new Workspace(context);
  const editor = new FileEditor(workspace);
  const search = new Search();
  context.reloader.reading.on((changed) => search.forget(changed));
  const route = jsonRoutes(router);
  /** The work waits for its turn among reloads and other changes, and runs in slices. */
  const job = <Schema extends z.ZodType>(
    method: "get" | "post",
    path: string,
    schema: Schema,
    work: (given: z.output<Schema>, by: string) => Steps<unknown>,
  ) => route(method, path, schema, (given, by) => context.reloader.queue.add(work(given, by)));

  route("get", "/schemas", z.unknown(), () => schemasOf(workspace.content.grammar));
  route("get", "/history", z.unknown(), () => workspace.history.list());
  job("get", "/catalog", z.unknown(), function* () {
    return { ...(yield* catalogOf(workspace.content)), heldBack: workspace.heldBack };
  });
  job("get", "/search", z.object({ text: name }), ({ text }) => search.find(workspace, text));
  job("get", "/file", aFile, ({ file }) => editor.open(file));
  job("get", "/uses", aFile, ({ file }) => usesOf(workspace, file));
  job("post", "/preview", edit.extend({ drafts }), (given) => editor.preview(given, given.drafts));
  job("post", "/save", edit.extend({ drafts }), function* (given, by) {
    return (yield* editor.save([given], given.drafts, by))[0];
  });
  job("post", "/save-all", z.object({ edits: z.array(edit), drafts }), ({ edits, drafts }, by) =>
    editor.save(edits, drafts, by),
  );
  job("post", "/undo", z.object({ change: name }), ({ change }, by) => editor.undo(change, by));
  job("post", "/rename", withId, ({ file, id }, by) => rename(workspace, file, id, by));
  job("post", "/duplicate", withId, ({ file, id }, by) => duplicate(workspace, file, id, by));
  job("post", "/delete", aFile, ({ file }, by) => remove(workspace, file, by));
  job("post", "/create-zone", z.object({ id: name, width: side, height: side }), (zone, by) =>
    createZone(workspace, zone, by),
  );
  return router.use(sendRefusal);
}
