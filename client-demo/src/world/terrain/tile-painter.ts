import type { Scenery, SceneryTileset } from "../../protocol.js";
import { type Area, clip, eachCell, type Size } from "../geometry.js";
import type { Animated, Painter } from "./painter.js";
import type { PlainPainter } from "./plain-painter.js";

const FLIP_X = 0x80000000;
const FLIP_Y = 0x40000000;
const FLIP_DIAGONAL = 0x20000000;
const ID_BITS = 0x0fffffff;

export interface LoadedTileset extends SceneryTileset {
  picture?: HTMLImageElement;
}

function currentFrame(frames: SceneryTileset["animations"][number], time: number): { tile: number; due: number } {
  const period = frames.reduce((sum, { duration }) => sum + duration, 0);
  let due = time - (time % period);
  for (const { tile, duration } of frames) {
    due += duration;
    if (due > time) return { tile, due };
  }
  return { tile: frames[0]!.tile, due: Number.POSITIVE_INFINITY };
}

/** Draws a map's layers as Tiled does. Where a tileset has no image, plain tiles stand in. */
export class TilePainter implements Painter {
  readonly hasOverhead: boolean;
  private readonly lastFirst: LoadedTileset[];
  /** How many cells the largest tile covers. It grows up and to the right from its own. */
  private readonly span: Size;

  constructor(
    private readonly scenery: Scenery,
    tilesets: LoadedTileset[],
    private readonly plain: PlainPainter,
  ) {
    this.hasOverhead = scenery.layers.some((layer) => layer.above);
    this.lastFirst = tilesets.toSorted((one, other) => other.firstGid - one.firstGid);
    const longest = Math.max(...tilesets.flatMap((set) => (set.picture ? [set.tileWidth, set.tileHeight] : [])));
    this.span = { width: Math.ceil(longest / scenery.tileWidth), height: Math.ceil(longest / scenery.tileHeight) };
  }

  paint(context: CanvasRenderingContext2D, area: Area, overhead: boolean, time: number): Animated[] {
    const { scenery, span, plain } = this;
    const animated: Animated[] = [];
    const [left, height] = [area.x - span.width + 1, area.height + span.height - 1];
    const reaching = clip({ x: left, y: area.y, width: area.x + area.width - left, height }, scenery);
    if (!overhead && this.lastFirst.some((tileset) => !tileset.picture)) plain.paint(context, area);
    for (const layer of scenery.layers) {
      if (layer.above !== overhead) continue;
      context.globalAlpha = layer.opacity;
      eachCell(reaching, (x, y) => {
        const gid = layer.gids[y * scenery.width + x];
        const tileset = gid && this.lastFirst.find(({ firstGid }) => firstGid <= (gid & ID_BITS));
        if (!tileset) return;
        const id = (gid & ID_BITS) - tileset.firstGid;
        const frames = tileset.animations[id];
        const frame = frames?.length ? currentFrame(frames, time) : undefined;
        if (frame) animated.push({ area: { x, y: y - span.height + 1, ...span }, due: frame.due });
        if (tileset.picture) this.drawTile(context, tileset, frame?.tile ?? id, gid, x, y);
        else if (!overhead && plain.isWall(x, y)) plain.paintCell(context, x, y);
      });
    }
    context.globalAlpha = 1;
    return animated;
  }

  private drawTile(
    context: CanvasRenderingContext2D,
    set: LoadedTileset,
    id: number,
    gid: number,
    x: number,
    y: number,
  ) {
    const { tileWidth: width, tileHeight: height, margin, spacing, columns } = set;
    const sourceX = margin + (id % columns) * (width + spacing);
    const sourceY = margin + Math.floor(id / columns) * (height + spacing);
    const draw = (left: number, top: number) =>
      context.drawImage(set.picture!, sourceX, sourceY, width, height, left, top, width, height);
    const [left, bottom] = [x * this.scenery.tileWidth, (y + 1) * this.scenery.tileHeight];
    if (!(gid & ~ID_BITS)) return draw(left, bottom - height);

    const [across, down] = gid & FLIP_DIAGONAL ? [height, width] : [width, height];
    context.save();
    context.translate(left + across / 2, bottom - down / 2);
    context.scale(gid & FLIP_X ? -1 : 1, gid & FLIP_Y ? -1 : 1);
    if (gid & FLIP_DIAGONAL) context.transform(0, 1, 1, 0, 0, 0);
    draw(-width / 2, -height / 2);
    context.restore();
  }
}
