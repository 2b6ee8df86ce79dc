import { logger } from "@colyseus/core";
import { type Response, Router } from "express";
import { z } from "zod";
import { LIVE_LIMITS, type LiveWorld, type Look, type Order, type Receipt } from "../../protocol/editor-live.js";
import { MAX_LEVEL } from "../../sim/core/creatures/creature.js";
import { clockTime, timeOfDay } from "../../sim/core/day.js";
import type { Definitions } from "../../sim/core/definitions.js";
import { Refused } from "../refusal.js";
import { asked, builderOf, type EditorContext } from "./context.js";
import { fittingPictures } from "./live-pictures.js";
import { Trials } from "./live-trials.js";
import { type Answer, AWAY } from "./live-zones.js";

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
    if (!reloader.content.zones.has(zone)) throw new Refused(404, `There is no zone "${zone}".`);
    const question = { by: builderOf(response).name, watcher, ...what };
    const asking = backend.cluster?.ask<Answer>(zone, question) ?? backend.live.answer(zone, question);
    const answer = (await asking) ?? AWAY;
    if ("status" in answer) throw new Refused(answer.status, answer.message);
    response.json(answer.body);
  }

  router.get("/live/world", (_request, response) => void response.json(describeWorld(reloader.content)));
  router.get(
    "/live/pictures",
    async (_request, response) => void response.json(await fittingPictures(reloader.content)),
  );
  router.post("/live/look", (request, response) => {
    const given = asked(request, look);
    return ask(response, given, { look: given });
  });
  router.post("/live/order", (request, response) => {
    const [where, given] = [asked(request, watch), asked(request, order)];
    // Before it is known how it ended, since an order whose answer is lost may have been carried out.
    if (given.do !== "leave")
      logger.info(
        `${builderOf(response).name} ordered in the zone ${JSON.stringify(where.zone)}: ${JSON.stringify(given)}`,
      );
    return ask(response, where, { order: given });
  });
  router.post("/live/clock", async (request, response) => {
    const { time, seen } = asked(request, z.object({ time: timeOfDay, seen: z.number().optional() }));
    const outcome = await backend.clock.set(time, reloader.content.world, seen);
    if (outcome === "contested") throw new Refused(409, "Someone else has just set the clock.");
    if (outcome === "passed")
      throw new Refused(409, `It has only just been ${clockTime(time)}, so the clock stays as it is.`);
    backend.cluster?.tell({ about: "clock" });
    logger.info(`${builderOf(response).name} put the world's clock forward to ${clockTime(time)}.`);
    response.json({ message: `It is now ${clockTime(time)} in the whole world.` } satisfies Receipt);
  });
  router.post("/live/chat", async (request, response) => {
    response.json(await trials.chat(reloader.content, asked(request, chat)));
  });
  router.post("/live/fights", async (request, response) => {
    response.json(await trials.fights(reloader.content, asked(request, fights)));
  });
  return router;
}
