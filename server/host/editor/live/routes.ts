import { open } from "node:fs/promises";
import { logger } from "@colyseus/core";
import { type Response, Router } from "express";
import { z } from "zod";
import type { Content } from "../../../loading/load-content.js";
import {
  type FittingPictures,
  LIVE_LIMITS,
  type LiveWorld,
  type Look,
  type Order,
  type Receipt,
} from "../../../protocol/editor-live.js";
import { MAX_LEVEL } from "../../../sim/core/creatures/creature.js";
import { clockTime, timeOfDay } from "../../../sim/core/day.js";
import type { Definitions } from "../../../sim/core/definitions.js";
import { HttpError } from "../../errors.js";
import { builderOf, type EditorContext, parseRequest } from "../context.js";
import { Trials } from "./trials.js";
import { type Answer, NO_ANSWER } from "./zones.js";

const SHEET = { columns: 3, rows: 4 };
/** A PNG begins with its signature and its header, which ends here with the width and the height. */
const HEADER_BYTES = 24;

type Size = [width: number, height: number];

async function sizeOf(file: string): Promise<Size> {
  const handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(HEADER_BYTES)).finally(() => handle.close());
  return [buffer.readUInt32BE(HEADER_BYTES - 8), buffer.readUInt32BE(HEADER_BYTES - 4)];
}

/**
 * Nothing in a picture says what it is for. It fits wherever the world already uses pictures of its size, and one of a
 * new size goes by its shape.
 */
export async function fittingPictures({ pictures, npcs, items, abilities, world }: Content): Promise<FittingPictures> {
  const sizes = new Map<string | undefined, Size>();
  // One that has gone since the content was loaded fits nowhere.
  for (const [id, file] of pictures)
    await sizeOf(file).then(
      (size) => sizes.set(id, size),
      () => {},
    );
  const sizesOf = (ids: (string | undefined)[]) => new Set(ids.map((id) => `${sizes.get(id)}`));
  const used = {
    sprite: sizesOf([...world.player.sprites, ...[...npcs.values()].map(({ sprite }) => sprite)]),
    portrait: sizesOf([...npcs.values()].map(({ portrait }) => portrait)),
    icon: sizesOf([...items.values(), ...abilities.values()].map(({ icon }) => icon)),
  };

  function fits(use: keyof FittingPictures, size: Size): boolean {
    if (Object.values(used).some((known) => known.has(`${size}`))) return used[use].has(`${size}`);
    const [width, height] = size;
    const isSheet = width % SHEET.columns === 0 && height % SHEET.rows === 0;
    return use === "sprite" ? isSheet : !isSheet || width === height;
  }

  const fitting = (use: keyof FittingPictures) => [...sizes].flatMap(([id, size]) => (fits(use, size) ? id! : []));
  return { sprite: fitting("sprite"), portrait: fitting("portrait"), icon: fitting("icon") };
}

const id = z.string().min(1).max(300);
const line = z.string().trim().min(1).max(LIVE_LIMITS.lineLength);
const seed = z.string().max(100);
const watch = z.object({ zone: id, watcher: id });
const look: z.ZodType<Look> = watch.extend({ selected: id.optional(), find: z.string().max(100).optional() });
const order: z.ZodType<Order> = z.discriminatedUnion("do", [
  z.object({ do: z.literal("spawn"), npc: id, at: z.tuple([z.int(), z.int()]) }),
  z.object({ do: z.literal("fire"), owner: id, script: z.string().max(10_000), cause: id.optional() }),
  z.object({ do: z.literal("possess"), npc: id }),
  z.object({ do: z.literal("command"), line }),
  z.object({ do: z.literal("release") }),
  z.object({ do: z.literal("leave") }),
]);
const chat = z.object({ personality: id, lines: z.array(line).max(LIVE_LIMITS.chatLines), seed });
const contender = z.object({ npc: id.optional(), level: z.int().min(1).max(MAX_LEVEL).optional() });
const fights = z.object({
  sides: z.tuple([contender, contender]),
  apart: z.int().min(1).max(LIVE_LIMITS.apart).default(1),
  seed,
  from: z.int().min(0).default(0),
  until: z.int().min(1).max(LIVE_LIMITS.fights).default(LIVE_LIMITS.fights),
});

const describeWorld = ({ world, zones, npcs, people, personalities }: Definitions): LiveWorld => ({
  startZone: world.startZone,
  zones: [...zones.values()].map(({ id, title, start }) => ({ id, title, start: [start[0]!.x, start[0]!.y] })),
  npcs: [...npcs].map(([id, { name }]) => ({ id, name, isPerson: people.byKind.has(id) })),
  personalities: [...personalities].flatMap(([id, { brain, responder }]) => (brain || responder ? id : [])),
  maxLevel: MAX_LEVEL,
});

/** Paths are from `/api/editor`. The builder is signed in, and a JSON body is parsed. */
export function liveRoutes({ backend, reloader }: EditorContext): Router {
  const router = Router();
  const trials = new Trials();

  async function ask(response: Response, { zone, watcher }: Look, what: { look: Look } | { order: Order }) {
    if (!reloader.content.zones.has(zone)) throw new HttpError(404, `There is no zone "${zone}".`);
    const question = { by: builderOf(response).name, watcher, ...what };
    const asking = backend.cluster?.ask<Answer>(zone, question) ?? backend.live.answer(zone, question);
    const answer = (await asking) ?? NO_ANSWER;
    if ("status" in answer) throw new HttpError(answer.status, answer.message);
    response.json(answer.body);
  }

  router.get("/live/world", (_request, response) => void response.json(describeWorld(reloader.content)));
  router.get(
    "/live/pictures",
    async (_request, response) => void response.json(await fittingPictures(reloader.content)),
  );
  router.post("/live/look", (request, response) => {
    const given = parseRequest(request, look);
    return ask(response, given, { look: given });
  });
  router.post("/live/order", (request, response) => {
    const [where, given] = [parseRequest(request, watch), parseRequest(request, order)];
    // Before it is known how it ended, since an order whose answer is lost may have been carried out.
    if (given.do !== "leave")
      logger.info(
        `${builderOf(response).name} ordered in the zone ${JSON.stringify(where.zone)}: ${JSON.stringify(given)}`,
      );
    return ask(response, where, { order: given });
  });
  router.post("/live/clock", async (request, response) => {
    const { time, seen } = parseRequest(request, z.object({ time: timeOfDay, seen: z.number().optional() }));
    const outcome = await backend.clock.set(time, reloader.content.world, seen);
    if (outcome === "contested") throw new HttpError(409, "Someone else has just set the clock.");
    if (outcome === "passed")
      throw new HttpError(409, `It has only just been ${clockTime(time)}, so the clock stays as it is.`);
    backend.cluster?.broadcast({ about: "clock" });
    logger.info(`${builderOf(response).name} put the world's clock forward to ${clockTime(time)}.`);
    response.json({ message: `It is now ${clockTime(time)} in the whole world.` } satisfies Receipt);
  });
  router.post("/live/chat", async (request, response) => {
    response.json(await trials.chat(reloader.content, parseRequest(request, chat)));
  });
  router.post("/live/fights", async (request, response) => {
    response.json(await trials.fights(reloader.content, parseRequest(request, fights)));
  });
  return router;
}
