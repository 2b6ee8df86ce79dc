import type { Position } from "../problem.js";
import { counted, type Report } from "../report.js";
import { TILED_LIMITS } from "./limits.js";

const EXCESSES = {
  characters: (limit: string) =>
    `The map, its tilesets and its templates have more than ${limit} characters. Save the layers compressed.`,
  elements: (limit: string) =>
    `The map, its tilesets and its templates have more than ${limit} elements. Save the layers as CSV, or split the map.`,
  cells: (limit: string) => `The tile layers have more than ${limit} cells in all. Merge layers, or split the map.`,
  objectWork: (limit: string) =>
    `The objects amount to more than ${limit} tiles in all. Use fewer, smaller or simpler objects.`,
  zstdSeconds: (limit: string) =>
    `The zstd data takes more than ${limit} seconds to unpack, so it is probably damaged. Save the layers with zlib.`,
};

export type Resource = keyof typeof EXCESSES;

/** What one map has used of the limits that span its layers and files. Passing one ends the read. */
export class Budget {
  private readonly spent: Partial<Record<Resource, number>> = {};

  constructor(private readonly report: Report) {}

  left(resource: Resource): number {
    return TILED_LIMITS[resource] - (this.spent[resource] ?? 0);
  }

  spend(resource: Resource, amount: number, blame: () => Position): void {
    this.spent[resource] = (this.spent[resource] ?? 0) + amount;
    if (this.left(resource) < 0) this.refuse(resource, blame());
  }

  refuse(resource: Resource, position: Position): never {
    return this.report.abandonRead(position, EXCESSES[resource](counted(TILED_LIMITS[resource])));
  }
}

export const TOO_DEEP = `The file is nested more than ${TILED_LIMITS.nesting} deep. Use fewer groups inside groups.`;
