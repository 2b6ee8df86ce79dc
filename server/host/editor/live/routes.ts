import { open } from "node:fs/promises";
import { logger } from "@colyseus/core";
import { Router } from "express";
import { z } from "zod";
import type { Content } from "../../../loading/load-content.js";
import {
  type FittingPictures,
  type InspectRequest,
  LIVE_LIMITS,
  type LiveCommand,
  type LiveResult,
  type LiveWorld,
} from "../../../protocol/editor-live.js";
import { MAX_LEVEL } from "../../../sim/core/creatures/creature.js";
import { clockTime, timeOfDay } from "../../../sim/core/day.js";
import type { Definitions } from "../../../sim/core/definitions.js";
import { HttpError } from "../../errors.js";
import { type EditorContext, jsonRoutes, parseRequest } from "../context.js";
import { Trials } from "./trials.js";
import { NO_ANSWER } from "./zones.js";

const SHEET = { columns: 3, rows: 4 };
/** The last 8 of a PNG's first 24 bytes are its width and height. */
const HEADER_BYTES = 24;

type Size = [width: number, height: number];

async function sizeOf(file: string): Promise<Size> {
  const handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(HEADER_BYTES)).finally(() => handle.close());
  return [buffer.readUInt32BE(HEADER_BYTES - 8), buffer.readUInt32BE(HEADER_BYTES - 4)];
}

/**
 * Guesses which pictures can be sprites, portraits and icons. A picture fits wherever the world already uses that size.
 * A new size is judged by its shape.
 */
async function fittingPictures({ pictures, npcs, items, abilities, world }: Content): Promise<FittingPictures> {
  const sizes = new Map<string | undefined, Size>();
  // A file that was deleted after loading is left out.
  for (const [id, file] of pictures) {
    const size = await sizeOf(file).catch(() => undefined);
    if (size) sizes.set(id, size);
  }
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
const look: z.ZodType<InspectRequest> = watch.extend({ selected: id.optional(), find: z.string().max(100).optional() });
const order: z.ZodType<LiveCommand> = z.discriminatedUnion("do", [
  z.object({ do: z.literal("spawn"), npc: id, at: z.tuple([z.int(), z.int()]) }),
  z.object({ do: z.literal("fire"), owner: id, script: z.string().max(10_000), cause: id.optional() }),
  z.object({ do: z.literal("possess"), npc: id }),
  z.object({ do: z.literal("command"), line }),
  z.object({ do: z.literal("release") }),
  z.object({ do: z.literal("leave") }),
]);
const clock = z.object({ time: timeOfDay, seen: z.number().optional() });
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
  const route = jsonRoutes(router);
  const trials = new Trials();

  async function ask(
    by: string,
    { zone, watcher }: InspectRequest,
    what: { look: InspectRequest } | { order: LiveCommand },
  ) {
    if (!reloader.content.zones.has(zone)) throw new HttpError(404, `There is no zone "${zone}".`);
    const answer = (await backend.askZone(zone, { by, watcher, ...what })) ?? NO_ANSWER;
    if ("status" in answer) throw new HttpError(answer.status, answer.message);
    return answer.body;
  }

  route("get", "/live/world", z.unknown(), () => describeWorld(reloader.content));
  route("get", "/live/pictures", z.unknown(), () => fittingPictures(reloader.content));
  route("post", "/live/look", look, (given, by) => ask(by, given, { look: given }));
  route("post", "/live/order", watch, (where, by, request) => {
    const given = parseRequest(request, order);
    // Logged first, because an order may be carried out even if its answer is lost.
    if (given.do !== "leave")
      logger.info(`${by} ordered in the zone ${JSON.stringify(where.zone)}: ${JSON.stringify(given)}`);
    return ask(by, where, { order: given });
  });
  route("post", "/live/clock", clock, async ({ time, seen }, by): Promise<LiveResult> => {
    const outcome = await backend.clock.set(time, reloader.content.world, seen);
    if (outcome === "contested") throw new HttpError(409, "Someone else has just set the clock.");
    if (outcome === "passed")
      throw new HttpError(409, `It has only just been ${clockTime(time)}, so the clock stays as it is.`);
    backend.cluster?.broadcast({ about: "clock" });
    logger.info(`${by} put the world's clock forward to ${clockTime(time)}.`);
    return { message: `It is now ${clockTime(time)} in the whole world.` };
  });
  route("post", "/live/chat", chat, (given) => trials.chat(reloader.content, given));
  route("post", "/live/fights", fights, (given) => trials.fights(reloader.content, given));
  return router;
}
