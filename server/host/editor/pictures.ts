import { isDeepStrictEqual } from "node:util";
import { Router } from "express";
import { z } from "zod";
import { inOneStep, mapInSteps, type Steps } from "../../formats/steps.js";
import { coveredTiles } from "../../formats/tiled/index.js";
import { Draft } from "../../loading/draft.js";
import { nameIn } from "../../loading/file-kinds.js";
import type { Content } from "../../loading/load-content.js";
import type { LoadedZone } from "../../loading/zones/loader.js";
import type {
  DraftFile,
  FactionsPicture,
  LootPicture,
  MapObject,
  NpcLocation,
  NpcSummary,
  PictureReply,
  PictureRoutes,
  RoutinePicture,
  RoutineSpan,
  ZonePicture,
} from "../../protocol/editor-pictures.js";
import { BANDS, MAX_OPINION } from "../../sim/core/creatures/bands.js";
import type { Traits } from "../../sim/core/creatures/creature.js";
import { factionSchema } from "../../sim/core/creatures/faction.js";
import { MINUTES_PER_DAY, minuteLength, timeOfDay, WEEKDAYS, weekdays } from "../../sim/core/day.js";
import { Area } from "../../sim/core/space/area.js";
import { looseKey, spaced, term } from "../../sim/core/vocabulary.js";
import { oddsOf } from "../../sim/features/loot/looting.js";
import type { Person } from "../../sim/features/routines/person.js";
import { INSTANT, type Timetable } from "../../sim/features/routines/timetables/legs.js";
import { strideAt, wayOf } from "../../sim/features/routines/timetables/stride.js";
import { goalOf, momentOf, whereabouts } from "../../sim/features/routines/whereabouts.js";
import { type EditorContext, parseRequest } from "./context.js";
import { classify, safePath, withinLimit } from "./files/disk.js";

const ROLES = ["place", "door", "spawn", "start"] as const;

function drawnOn({ map, terrain }: LoadedZone): Steps<MapObject[]> {
  return mapInSteps(map.objects, (object) => {
    const role = ROLES.find((each) => each === looseKey(object.class));
    const tiles = role ? coveredTiles(map, object) : [];
    if (!role || tiles.length === 0) return undefined;
    const { left, top, right, bottom } = Area.ofTiles(terrain, tiles).box;
    const name = role === "spawn" ? `${object.properties.get("npc") ?? ""}` : object.name;
    return { role, name, area: { x: left, y: top, width: right - left + 1, height: bottom - top + 1 } };
  });
}

function* zonePicture({ zone, npcs }: PictureRoutes["zone"]["asks"], content: Content): Steps<ZonePicture> {
  const loaded = content.zones.get(zone);
  const drawn = loaded ? yield* drawnOn(loaded) : [];
  const wanted = new Set([...npcs, ...drawn.flatMap(({ role, name }) => (role === "spawn" ? name : []))].map(looseKey));
  const figures = [...content.npcs]
    .filter(([id]) => wanted.has(looseKey(id)))
    .map(([id, traits]) => ({
      ...figureOf(id, traits),
      maxTiles: traits.randomMovement?.maxTiles ?? 0,
      hasRoutine: traits.routine !== undefined,
    }));
  return { drawn, figures };
}

function factionsPicture(_asked: object, { world }: Content): FactionsPicture {
  const bounds = { mostHated: -MAX_OPINION, ...world.rules.bands };
  return {
    bands: BANDS.map((band) => ({ name: spaced(band), from: bounds[band] })),
    limit: MAX_OPINION,
    usualOpinion: factionSchema.parse({}).defaultOpinion,
  };
}

function lootPicture({ kind, id }: PictureRoutes["loot"]["asks"], content: Content): LootPicture {
  // A table's odds are those of a plain NPC that drops only that table.
  const traits =
    kind === "npc"
      ? content.npcs.get(id)
      : { ...content.features.schemas.npc.parse({ name: "table" }), ...content.tables.get(id) };
  if (!traits) return { drops: [], expectedValue: 0, computed: 0 };
  const odds = oddsOf(traits, content, content.world.rules);
  const drops = odds.drops.map((drop) => {
    const item = drop.isCoin ? undefined : content.items.get(drop.id);
    return { ...drop, name: item?.name ?? drop.id, icon: item?.icon };
  });
  return { ...odds, drops };
}

const figureOf = (npc: string, { name, sprite }: Traits): NpcSummary => ({ npc, name, sprite });

const timetableOf = ({ usual, others }: Person, stage: string | undefined) =>
  others.get(term.safeParse(stage).data ?? "") ?? usual;

function stretchesOf(timetable: Timetable, day: number, { world }: Content): RoutineSpan[] {
  const midnight = momentOf(day * MINUTES_PER_DAY, world);
  const end = midnight + world.dayLength * 1000;
  const minuteOf = (time: number) => (Math.min(time, end) - midnight) / minuteLength(world);
  const stretches: RoutineSpan[] = [];
  for (let now = midnight; now + INSTANT < end; ) {
    const leg = timetable.at(now);
    const { phase, from } = leg;
    stretches.push({ phase, start: minuteOf(now), end: minuteOf(leg.end), zone: from.zone, goal: goalOf(leg) });
    now = Math.max(leg.end, now + INSTANT);
  }
  return stretches;
}

/** Leaves out the texts that cannot be read. */
const readEach = <Value>(texts: string[], schema: { safeParse(text: string): { data?: Value } }) =>
  Object.fromEntries(
    texts.flatMap((text) => {
      const { data } = schema.safeParse(text);
      return data === undefined ? [] : [[text, data] as const];
    }),
  );

function routinePicture(
  { npc, stage, day, times, days }: PictureRoutes["routine"]["asks"],
  content: Content,
): RoutinePicture {
  const person = content.people.byKind.get(npc)?.[0];
  return {
    minutes: readEach(times, timeOfDay),
    days: readEach(days, weekdays),
    stretches: person?.traits.routine ? stretchesOf(timetableOf(person, stage), day, content) : [],
  };
}

function everyonePicture(
  { day, minute, npc, stage }: PictureRoutes["everyone"]["asks"],
  content: Content,
): Steps<NpcLocation[]> {
  const now = momentOf(day * MINUTES_PER_DAY + minute, content.world);
  return mapInSteps(content.people.byId.values(), (person) => {
    const timetable = timetableOf(person, person.kind === npc ? stage : undefined);
    const { who, zone, x, y, why, isWalking } = whereabouts(person, timetable, now, content);
    const { terrain } = content.zones.get(zone)!;
    const leg = timetable.at(now);
    const rest = isWalking ? strideAt(now, wayOf(person, leg, terrain), leg.start, leg.end, terrain).rest : [];
    const ahead = rest.map((tile) => terrain.spot(tile)).map(({ x, y }): [number, number] => [x, y]);
    const reason = person.traits.routine ? why : "at their spawn all day";
    return { ...figureOf(person.kind, person.traits), who, zone, x, y, why: reason, ahead };
  });
}

/** Far more than a zone or a routine has. A longer list would block the game. */
const MAX_NAMES = 20_000;

const name = z.string().max(1000);
const lastDay = WEEKDAYS.length - 1;
const day = z.int().min(0).max(lastDay);
const unsaved = z.object({ file: name, text: z.string() });
const withDrafts = z.object({ draft: unsaved.optional(), drafts: z.array(unsaved).default([]) });

function* rehearsed(content: Content, drafts: DraftFile[]): Steps<PictureReply<Content>> {
  const { root } = content.folder;
  const draft = new Draft(
    drafts.map(({ file, text }) => [safePath(root, classify(file).file), Buffer.from(withinLimit(text))]),
  );
  const { problems, definitions } = yield* content.rehearse(draft);
  const error = problems.find(({ severity }) => severity === "error");
  if (!error) return { picture: { ...content, ...definitions } };
  return { picture: content, problem: `${nameIn(root, error.file)} has an error` };
}

/** The data for the editor's diagrams. protocol/editor-pictures.ts has the shapes. */
export function pictureRoutes({ reloader }: EditorContext): Router {
  const router = Router();
  // A slider asks about the same draft many times a second.
  const latest = new WeakMap<Content, { drafts: DraftFile[]; world: PictureReply<Content> }>();
  function* worldWith(drafts: DraftFile[]): Steps<PictureReply<Content>> {
    const { content } = reloader;
    if (drafts.length === 0) return { picture: content };
    const known = latest.get(content);
    if (known && isDeepStrictEqual(known.drafts, drafts)) return known.world;
    const world = yield* rehearsed(content, drafts);
    latest.set(content, { drafts, world });
    return world;
  }

  function serve<Route extends keyof PictureRoutes>(
    route: Route,
    schema: z.ZodType<PictureRoutes[Route]["asks"]>,
    draw: (asks: PictureRoutes[Route]["asks"], content: Content) => Steps<PictureRoutes[Route]["gets"]>,
  ): void {
    router.post(`/pictures/${route}`, async (request, response) => {
      const asks = parseRequest(request, schema);
      const { draft, drafts } = parseRequest(request, withDrafts);
      const { picture: content, problem } = await reloader.queue.add(worldWith(draft ? [...drafts, draft] : drafts));
      response.json({ picture: await reloader.queue.add(draw(asks, content)), problem });
    });
  }

  const [stage, names] = [name.optional(), z.array(name).max(MAX_NAMES)];
  const minute = z.number().min(0).lt(MINUTES_PER_DAY);
  serve("zone", z.object({ zone: name, npcs: names }), zonePicture);
  serve("routine", z.object({ npc: name, stage, day, times: names, days: names }), inOneStep(routinePicture));
  serve("everyone", z.object({ day, minute, npc: name.optional(), stage }), everyonePicture);
  serve("factions", z.object({}), inOneStep(factionsPicture));
  serve("loot", z.object({ kind: z.enum(["npc", "table"]), id: name }), inOneStep(lootPicture));
  return router;
}
