import { type ErrorRequestHandler, Router } from "express";
import { z } from "zod";
import { LPML_LIMITS } from "../../formats/lpml/index.js";
import type { Json } from "../../protocol/editor.js";
import { asked, builderOf, type EditorContext } from "./context.js";
import { catalogOf } from "./listing.js";
import { createZone, duplicate, remove, rename } from "./organising.js";
import { usesOf } from "./references.js";
import { Saving } from "./saving.js";
import { schemasOf } from "./schemas.js";
import { Search } from "./search.js";
import { thingAt } from "./things.js";
import { NotWritten, Workshop } from "./workshop.js";

const isShallow = (value: unknown, room: number = LPML_LIMITS.nesting): boolean =>
  typeof value !== "object" ||
  value === null ||
  (room > 0 && Object.values(value).every((inner) => isShallow(inner, room - 1)));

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
  if (error instanceof NotWritten) response.status(error.status).json(error.reply);
  else next(error);
};

/** Reading and changing content files. protocol/editor.ts has the shapes. */
export function fileRoutes(context: EditorContext): Router {
  const router = Router();
  const workshop = new Workshop(context);
  const saving = new Saving(workshop);
  const search = new Search();
  context.reloader.reading.on((changed) => search.forget(changed));
  const route = <Schema extends z.ZodType>(
    method: "get" | "post",
    path: string,
    schema: Schema,
    reply: (given: z.output<Schema>, by: string) => unknown,
  ) =>
    router[method](
      path,
      async (request, response) => void response.json(await reply(asked(request, schema), builderOf(response).name)),
    );

  route("get", "/schemas", z.unknown(), () => schemasOf(workshop.content.grammar));
  route("get", "/catalog", z.unknown(), () => ({ ...catalogOf(workshop.content), heldBack: workshop.heldBack }));
  route("get", "/history", z.unknown(), () => workshop.history.list());
  route("get", "/search", z.object({ text: name }), ({ text }) => search.find(workshop.content, text));
  route("get", "/file", aFile, ({ file }) => saving.open(file));
  route("get", "/uses", aFile, ({ file }) => usesOf(workshop, thingAt(workshop.content, file)));
  route("post", "/preview", edit.extend({ drafts }), (given) => saving.preview(given, given.drafts));
  route("post", "/save", edit.extend({ drafts }), (given, by) => saving.save([given], given.drafts, by)[0]);
  route("post", "/save-all", z.object({ edits: z.array(edit), drafts }), ({ edits, drafts }, by) =>
    saving.save(edits, drafts, by),
  );
  route("post", "/undo", z.object({ change: name }), ({ change }, by) => saving.undo(change, by));
  route("post", "/rename", withId, ({ file, id }, by) => rename(workshop, file, id, by));
  route("post", "/duplicate", withId, ({ file, id }, by) => duplicate(workshop, file, id, by));
  route("post", "/delete", aFile, ({ file }, by) => remove(workshop, file, by));
  route("post", "/create-zone", z.object({ id: name, width: side, height: side }), (zone, by) =>
    createZone(workshop, zone, by),
  );
  return router.use(sendRefusal);
}
