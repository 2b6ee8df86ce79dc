import { isDeepStrictEqual } from "node:util";
import { Router } from "express";
import { z } from "zod";
import { Draft } from "../../loading/draft.js";
import { nameIn } from "../../loading/file-kinds.js";
import type { Content } from "../../loading/load-content.js";
import type { Pictured, PictureRoutes, Unsaved } from "../../protocol/editor-pictures.js";
import { MINUTES_PER_DAY, WEEKDAYS } from "../../sim/core/day.js";
import { asked, type EditorContext } from "./context.js";
import { withinLimit } from "./disk.js";
import { confine, identify } from "./paths.js";
import { factionsPicture, lootPicture, zonePicture } from "./picture-facts.js";
import { everyonePicture, routinePicture } from "./picture-people.js";

/** Far more than a zone or a routine has. A longer list would hold up the game. */
const MAX_NAMES = 20_000;

const name = z.string().max(1000);
const day = z
  .int()
  .min(0)
  .max(WEEKDAYS.length - 1);
const unsaved = z.object({ file: name, text: z.string() });
const withDrafts = z.object({ draft: unsaved.optional(), drafts: z.array(unsaved).default([]) });

function rehearsed(content: Content, drafts: Unsaved[]): Pictured<Content> {
  const { root } = content.folder;
  const draft = new Draft(
    drafts.map(({ file, text }) => [confine(root, identify(file).file), Buffer.from(withinLimit(text))]),
  );
  const { problems, definitions } = content.rehearse(draft);
  const error = problems.find(({ severity }) => severity === "error");
  if (!error) return { picture: { ...content, ...definitions } };
  return { picture: content, problem: `${nameIn(root, error.file)} has an error` };
}

/** What the editor's pictures cannot work out for themselves. protocol/editor-pictures.ts has the shapes. */
export function pictureRoutes({ reloader }: EditorContext): Router {
  const router = Router();
  // A slider asks about the same draft many times a second.
  const latest = new WeakMap<Content, { drafts: Unsaved[]; world: Pictured<Content> }>();
  function worldWith(drafts: Unsaved[]): Pictured<Content> {
    const { content } = reloader;
    if (drafts.length === 0) return { picture: content };
    const known = latest.get(content);
    if (known && isDeepStrictEqual(known.drafts, drafts)) return known.world;
    const world = rehearsed(content, drafts);
    latest.set(content, { drafts, world });
    return world;
  }

  function serve<Route extends keyof PictureRoutes>(
    route: Route,
    schema: z.ZodType<PictureRoutes[Route]["asks"]>,
    draw: (asks: PictureRoutes[Route]["asks"], content: Content) => PictureRoutes[Route]["gets"],
  ): void {
    router.post(`/pictures/${route}`, (request, response) => {
      const asks = asked(request, schema);
      const { draft, drafts } = asked(request, withDrafts);
      const { picture: content, problem } = worldWith(draft ? [...drafts, draft] : drafts);
      response.json({ picture: draw(asks, content), problem });
    });
  }

  const [stage, names] = [name.optional(), z.array(name).max(MAX_NAMES)];
  const minute = z.number().min(0).lt(MINUTES_PER_DAY);
  serve("zone", z.object({ zone: name, npcs: names }), zonePicture);
  serve("routine", z.object({ npc: name, stage, day, times: names, days: names }), routinePicture);
  serve("everyone", z.object({ day, minute, npc: name.optional(), stage }), everyonePicture);
  serve("factions", z.object({}), factionsPicture);
  serve("loot", z.object({ kind: z.enum(["npc", "table"]), id: name }), lootPicture);
  return router;
}
