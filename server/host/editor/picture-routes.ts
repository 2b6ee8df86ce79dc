import { Router } from "express";
import { z } from "zod";
import { Draft } from "../../loading/draft.js";
import { nameIn } from "../../loading/file-kinds.js";
import type { Content } from "../../loading/load-content.js";
import type { Pictured, PictureRoutes, Unsaved } from "../../protocol/editor-pictures.js";
import { MINUTES_PER_DAY, WEEKDAYS } from "../../sim/kernel/day.js";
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
const withDraft = z.object({ draft: z.object({ file: name, text: z.string() }).optional() });

function rehearsed(content: Content, { file, text }: Unsaved): Pictured<Content> {
  const { root } = content.folder;
  const draft = new Draft([[confine(root, identify(file).file), Buffer.from(withinLimit(text))]]);
  const { problems, definitions } = content.rehearse(draft);
  const error = problems.find(({ severity }) => severity === "error");
  if (!error) return { picture: { ...content, ...definitions } };
  return { picture: content, problem: `${nameIn(root, error.file)} has an error` };
}

/** What the editor's pictures cannot work out for themselves. protocol/editor-pictures.ts has the shapes. */
export function pictureRoutes({ reloader }: EditorContext): Router {
  const router = Router();
  // A slider asks about the same draft many times a second.
  const latest = new WeakMap<Content, { draft: Unsaved; world: Pictured<Content> }>();
  function worldWith(draft: Unsaved | undefined): Pictured<Content> {
    const { content } = reloader;
    if (!draft) return { picture: content };
    const known = latest.get(content);
    if (known?.draft.file === draft.file && known.draft.text === draft.text) return known.world;
    const world = rehearsed(content, draft);
    latest.set(content, { draft, world });
    return world;
  }

  function serve<Route extends keyof PictureRoutes>(
    route: Route,
    schema: z.ZodType<PictureRoutes[Route]["asks"]>,
    draw: (asks: PictureRoutes[Route]["asks"], content: Content) => PictureRoutes[Route]["gets"],
  ): void {
    router.post(`/pictures/${route}`, (request, response) => {
      const asks = asked(request, schema);
      const { picture: content, problem } = worldWith(asked(request, withDraft).draft);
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
