import { type Position, startOf } from "../problem.js";
import type { Report } from "../report.js";
import type { Path, Source } from "../source.js";
import type { Steps } from "../steps.js";
import { isContainer } from "../values.js";
import type { XmlElement } from "../xml/elements.js";
import { readXml } from "../xml/read-xml.js";
import { type MapBudget, TILED_LIMITS, TOO_DEEP } from "./limits.js";
import type { TiledDocument } from "./part.js";
import { PLACE, type Placed, toJsonShape } from "./tmx-shape.js";

const PIECE_LENGTH = 8192;

export function* parseTmx({ file, text }: Source, report: Report, budget: MapBudget): Steps<TiledDocument> {
  const opened = (element: XmlElement, parents: readonly XmlElement[]) => {
    const here = () => ({ file, ...element });
    if (parents.length === TILED_LIMITS.nesting) report.abandonFile(here(), TOO_DEEP);
    budget.spend("elements", 1, here);
    budget.spend("keys", Object.keys(element.attributes).length, here);
    // The corners of a polygon share one attribute, but each becomes an object as it is in JSON.
    const { points } = element.attributes;
    if (points) for (const _ of points.matchAll(/\S+/g)) budget.spend("elements", 1, here);
  };
  function* pieces() {
    for (let start = 0; start < text.length; start += PIECE_LENGTH) yield text.slice(start, start + PIECE_LENGTH);
  }
  const value = yield* toJsonShape(yield* readXml({ file, pieces, opened }, report));
  return { file, value, positionOf: (path) => positionIn(file, value, path) };
}

/** The start of the innermost element along a path. */
function positionIn(file: string, root: unknown, path: Path): Position {
  let position = startOf(file);
  let value = root;
  for (let step = 0; isContainer(value); value = value[path[step++] ?? ""]) {
    position = { ...position, ...(value as Placed)[PLACE] };
  }
  return position;
}
