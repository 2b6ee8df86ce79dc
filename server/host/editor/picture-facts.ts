import { coveredTiles } from "../../formats/tiled/index.js";
import type { Content } from "../../loading/load-content.js";
import type { LoadedZone } from "../../loading/zones/loader.js";
import type {
  DrawnThing,
  FactionsPicture,
  LootPicture,
  PictureRoutes,
  ZonePicture,
} from "../../protocol/editor-pictures.js";
import { BANDS, MAX_OPINION } from "../../sim/core/creatures/bands.js";
import { factionSchema } from "../../sim/core/creatures/faction.js";
import { Area } from "../../sim/core/space/area.js";
import { looseKey, spaced } from "../../sim/core/vocabulary.js";
import { oddsOf } from "../../sim/features/loot/looting.js";
import { figureOf } from "./picture-people.js";

const ROLES = ["place", "door", "spawn", "start"] as const;

function drawnOn({ map, terrain }: LoadedZone): DrawnThing[] {
  return map.objects.flatMap((object) => {
    const role = ROLES.find((each) => each === looseKey(object.class));
    const tiles = role ? coveredTiles(map, object) : [];
    if (!role || tiles.length === 0) return [];
    const { left, top, right, bottom } = Area.ofTiles(terrain, tiles).box;
    const name = role === "spawn" ? `${object.properties.get("npc") ?? ""}` : object.name;
    return { role, name, area: { x: left, y: top, width: right - left + 1, height: bottom - top + 1 } };
  });
}

export function zonePicture({ zone, npcs }: PictureRoutes["zone"]["asks"], content: Content): ZonePicture {
  const loaded = content.zones.get(zone);
  const drawn = loaded ? drawnOn(loaded) : [];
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

export function factionsPicture(_asked: object, { world }: Content): FactionsPicture {
  const bounds = { mostHated: -MAX_OPINION, ...world.rules.bands };
  return {
    bands: BANDS.map((band) => ({ name: spaced(band), from: bounds[band] })),
    limit: MAX_OPINION,
    usualOpinion: factionSchema.parse({}).defaultOpinion,
  };
}

export function lootPicture({ kind, id }: PictureRoutes["loot"]["asks"], content: Content): LootPicture {
  // A table is reckoned as all that a plain NPC drops.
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
