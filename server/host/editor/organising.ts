import { KINDS } from "../../loading/catalog.js";
import type { Change, NewZone } from "../../protocol/editor.js";
import { looseKey } from "../../sim/core/vocabulary.js";
import { Refused } from "../refusal.js";
import { readBytes } from "./disk.js";
import { formerIdsIn, withFormerIds } from "./former-ids.js";
import { planRename } from "./references.js";
import { copying, isContent, removing, requireFreeId, requireOnlyContent, thingAt } from "./things.js";
import { errorsOf, type Workshop } from "./workshop.js";

const TILE_PIXELS = 32;

export function rename(workshop: Workshop, file: string, id: string, by: string): Change {
  const { content } = workshop;
  const thing = thingAt(content, file);
  const errors = errorsOf(content.survey());
  requireFreeId(content, thing.folder, id, thing.id);
  requireOnlyContent(content, thing);
  if (KINDS[thing.folder].builtIn.includes(looseKey(thing.id)))
    throw new Refused(400, `This file changes the built-in "${thing.id}", which keeps its id. Duplicate it instead.`);
  if (errors.length > 0) throw workshop.refusal("Errors can hide references. Mend these before renaming.", errors);
  const past = [...formerIdsIn(content, file, readBytes(workshop.root, file)!), thing.id];
  const { steps, survey } = planRename(workshop, thing, id, (own) => withFormerIds(content, own, past));
  const left = errorsOf(survey);
  if (left.length > 0)
    throw workshop.refusal(`Nothing was renamed. These places name "${thing.id}" and must be changed by hand.`, left);
  return workshop.commit(`Renamed ${thing.id} to ${id}`, by, steps, survey);
}

export function duplicate(workshop: Workshop, file: string, id: string, by: string): Change {
  const { content, root } = workshop;
  const thing = thingAt(content, file);
  requireFreeId(content, thing.folder, id);
  // A zone's own NPCs and items have ids that the whole world shares, so the copy uses the same ones.
  const isShared = (each: string) =>
    thing.folder === "zones" && Object.hasOwn(KINDS, each.split("/")[2]!.toLowerCase());
  const files = thing.files.filter((each) => each === file || (isContent(content, each) && !isShared(each)));
  const [own, ...others] = copying(root, thing, files, id);
  const copy = formerIdsIn(content, file, own!.after!).length > 0 ? withFormerIds(content, own!, []) : own!;
  return workshop.commit(`Duplicated ${thing.id} as ${id}`, by, [copy, ...others]);
}

export function remove(workshop: Workshop, file: string, by: string): Change {
  const { content, root } = workshop;
  const thing = thingAt(content, file);
  if (thing.folder === "zones") requireOnlyContent(content, thing);
  const steps = removing(root, thing.folder === "zones" ? thing.files : [file]);
  const survey = workshop.rehearse(steps);
  const errors = workshop.errorsCausedBy(steps, survey);
  if (errors.length > 0) throw workshop.refusal(`"${thing.id}" is still used, so it was not deleted.`, errors);
  return workshop.commit(`Deleted ${file}`, by, steps, survey);
}

/** The map is open ground, with the layers to draw on in Tiled. */
export function createZone(workshop: Workshop, { id, width = 24, height = 16 }: NewZone, by: string): Change {
  requireFreeId(workshop.content, "zones", id);
  const layers = ["ground", "collisions"].map((name, index) => ({
    ...{ id: index + 1, name, type: "tilelayer", x: 0, y: 0, width, height, opacity: 1, visible: true },
    data: new Array(width * height).fill(0),
  }));
  const map = {
    ...{ type: "map", version: "1.10", orientation: "orthogonal", renderorder: "right-down", infinite: false },
    ...{ width, height, tilewidth: TILE_PIXELS, tileheight: TILE_PIXELS, nextlayerid: 3, nextobjectid: 1 },
    ...{ tilesets: [], layers },
  };
  return workshop.commit(`Created the zone ${id}`, by, [
    { file: `zones/${id}/zone.lpml`, after: Buffer.from(`{\n  map: "map.tmj",\n}\n`) },
    { file: `zones/${id}/map.tmj`, after: Buffer.from(`${JSON.stringify(map)}\n`) },
  ]);
}
