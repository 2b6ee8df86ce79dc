import type { Steps } from "../../../formats/steps.js";
import { KINDS } from "../../../loading/catalog.js";
import type { Change, NewZone } from "../../../protocol/editor.js";
import { looseKey } from "../../../sim/core/vocabulary.js";
import { HttpError } from "../../errors.js";
import { copySteps, definitionAt, isContent, removeSteps, requireFreeId, requireOnlyContent } from "./definitions.js";
import { readBytes } from "./disk.js";
import { formerIdsIn, planRename, withFormerIds } from "./renames.js";
import { errorsOf, type Workspace } from "./workspace.js";

const TILE_PIXELS = 32;

export function* rename(workspace: Workspace, file: string, id: string, by: string): Steps<Change> {
  const { content } = workspace;
  const definition = definitionAt(content, file);
  const errors = errorsOf(content.survey());
  requireFreeId(content, definition.folder, id, definition.id);
  requireOnlyContent(content, definition);
  if (KINDS[definition.folder].builtIn.includes(looseKey(definition.id)))
    throw new HttpError(
      400,
      `This file changes the built-in "${definition.id}", which keeps its id. Duplicate it instead.`,
    );
  if (errors.length > 0) throw workspace.refusal("Errors can hide references. Mend these before renaming.", errors);
  const past = [...(yield* formerIdsIn(content, file, readBytes(workspace.root, file)!)), definition.id];
  const { steps, survey } = yield* planRename(workspace, definition, id, (own) => withFormerIds(content, own, past));
  const left = errorsOf(survey);
  if (left.length > 0)
    throw workspace.refusal(
      `Nothing was renamed. These places name "${definition.id}" and must be changed by hand.`,
      left,
    );
  return yield* workspace.commit(`Renamed ${definition.id} to ${id}`, by, steps, survey);
}

export function* duplicate(workspace: Workspace, file: string, id: string, by: string): Steps<Change> {
  const { content, root } = workspace;
  const definition = definitionAt(content, file);
  requireFreeId(content, definition.folder, id);
  // A zone's own NPCs and items have ids that the whole world shares, so the copy uses the same ones.
  const isShared = (each: string) =>
    definition.folder === "zones" && Object.hasOwn(KINDS, each.split("/")[2]!.toLowerCase());
  const files = definition.files.filter((each) => each === file || (isContent(content, each) && !isShared(each)));
  const [own, ...others] = copySteps(root, definition, files, id);
  const copy =
    (yield* formerIdsIn(content, file, own!.after!)).length > 0 ? yield* withFormerIds(content, own!, []) : own!;
  return yield* workspace.commit(`Duplicated ${definition.id} as ${id}`, by, [copy, ...others]);
}

export function* remove(workspace: Workspace, file: string, by: string): Steps<Change> {
  const { content, root } = workspace;
  const definition = definitionAt(content, file);
  if (definition.folder === "zones") requireOnlyContent(content, definition);
  const steps = removeSteps(root, definition.folder === "zones" ? definition.files : [file]);
  const survey = yield* workspace.rehearse(steps);
  const errors = workspace.errorsCausedBy(steps, survey);
  if (errors.length > 0) throw workspace.refusal(`"${definition.id}" is still used, so it was not deleted.`, errors);
  return yield* workspace.commit(`Deleted ${file}`, by, steps, survey);
}

/** The map is open ground, with the layers to draw on in Tiled. */
export function* createZone(workspace: Workspace, { id, width = 24, height = 16 }: NewZone, by: string): Steps<Change> {
  requireFreeId(workspace.content, "zones", id);
  const layers = ["ground", "collisions"].map((name, index) => ({
    ...{ id: index + 1, name, type: "tilelayer", x: 0, y: 0, width, height, opacity: 1, visible: true },
    data: new Array(width * height).fill(0),
  }));
  const map = {
    ...{ type: "map", version: "1.10", orientation: "orthogonal", renderorder: "right-down", infinite: false },
    ...{ width, height, tilewidth: TILE_PIXELS, tileheight: TILE_PIXELS, nextlayerid: 3, nextobjectid: 1 },
    ...{ tilesets: [], layers },
  };
  return yield* workspace.commit(`Created the zone ${id}`, by, [
    { file: `zones/${id}/zone.lpml`, after: Buffer.from(`{\n  map: "map.tmj",\n}\n`) },
    { file: `zones/${id}/map.tmj`, after: Buffer.from(`${JSON.stringify(map)}\n`) },
  ]);
}
