import { positionAt, type Scenery, stanceOf } from "../../protocol.js";
import { definitionOf } from "../../session/narrate.js";
import type { Session } from "../../session/session.js";
import { arrange } from "../../world/arrange.js";
import { type Area, holds, middleOf, type Point } from "../../world/geometry.js";
import type { Kind } from "../../world/name-tag.js";
import type { Painter } from "../../world/terrain/painter.js";
import { tileSizeOf } from "../../world/viewport.js";

/** Of a larger zone, the map shows this many tiles each way, and moves on in strides. */
const MOST_TILES = 64;
const STRIDE = 16;
const GROUND_PIXELS = 8;
const INK = "#1f1a2b";
const LINE_HEIGHT = 12;
/** On a smaller map the doors' names would hide everything else. In the screen's pixels. */
const SMALLEST_NAMED = 150;

export const COLORS: Record<Kind | "door" | "offer" | "step", string> = {
  me: "#fffaea",
  player: "#5cc8ff",
  friend: "#8df05c",
  prey: "#ffb060",
  foe: "#ff4a3c",
  door: "#d5aef0",
  offer: "#eec95c",
  step: "#9fd4ee",
};

/** The tiles that the map shows. */
export function areaAround({ x, y }: Point, zone: Scenery): Area {
  const [width, height] = [Math.min(MOST_TILES, zone.width), Math.min(MOST_TILES, zone.height)];
  const edge = (at: number, shown: number, whole: number) =>
    Math.max(0, Math.min(whole - shown, Math.round((at - shown / 2) / STRIDE) * STRIDE));
  return { x: edge(x, width, zone.width), y: edge(y, height, zone.height), width, height };
}

/** The zone's own tiles, shrunk and dimmed so that marks stand out. */
export function drawGround(canvas: HTMLCanvasElement, painter: Painter, scenery: Scenery, area: Area): void {
  const tile = tileSizeOf(scenery);
  const context = Object.assign(canvas, {
    width: area.width * GROUND_PIXELS,
    height: area.height * GROUND_PIXELS,
  }).getContext("2d")!;
  context.scale(GROUND_PIXELS / tile.width, GROUND_PIXELS / tile.height);
  context.translate(-area.x * tile.width, -area.y * tile.height);
  for (const overhead of [false, true]) painter.paint(context, area, overhead, 0);
  context.resetTransform();
  context.fillStyle = `${INK}48`;
  context.fillRect(0, 0, canvas.width, canvas.height);
}

/** Puts each name over its door, or else under it, and within the map's sides. */
function signsFor(names: (Point & { text: string })[], measure: (text: string) => number, mapWidth: number) {
  const signs = names.map(({ text, x, y }) => {
    const width = measure(text) + 4;
    return {
      text,
      x: Math.max(width / 2, Math.min(mapWidth - width / 2, x)),
      y,
      width,
      height: LINE_HEIGHT,
      mostRaise: 0,
    };
  });
  const under = (sign: (typeof signs)[number]) => ({ ...sign, y: sign.y + LINE_HEIGHT + 3 });
  const first = signs.map((sign) => (sign.y < 2 * LINE_HEIGHT ? under(sign) : { ...sign, y: sign.y - 7 }));
  const firstFits = arrange(first);
  const tried = [...first, ...signs.filter((_, index) => firstFits[index] === undefined).map(under)];
  const fits = arrange(tried);
  return tried.filter((_, index) => fits[index] !== undefined);
}

/** Draws everyone in sight, their quest markers, and where each door leads. */
export function drawMarks(canvas: HTMLCanvasElement, session: Session, doors: Scenery["doors"], area: Area): void {
  const { game, self } = session;
  const { clientWidth: width, clientHeight: height } = canvas;
  const context = Object.assign(canvas, {
    width: width * devicePixelRatio,
    height: height * devicePixelRatio,
  }).getContext("2d")!;
  const scale = width / area.width;
  const dot = Math.round(Math.max(3, Math.min(7, scale)));
  const place = ({ x, y }: Point) => ({
    x: Math.round((x + 0.5 - area.x) * scale),
    y: Math.round((y + 0.5 - area.y) * scale),
  });
  const square = ({ x, y }: Point, size: number, color: string) => {
    const [left, top] = [x - (size >> 1), y - (size >> 1)];
    context.fillStyle = INK;
    context.fillRect(left - 1, top - 1, size + 2, size + 2);
    context.fillStyle = color;
    context.fillRect(left, top, size, size);
  };
  const write = (text: string, { x, y }: Point, color: string) => {
    context.fillStyle = color;
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  };
  const { fontSize, fontFamily } = getComputedStyle(canvas);
  context.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(context, { strokeStyle: INK, lineWidth: 3, lineJoin: "round", textAlign: "center" });

  const now = game.now();
  const markers: [Point, "offer" | "step"][] = [];
  game.room.state.npcs.forEach((npc, id) => {
    const tile = positionAt(npc, now);
    if (!holds(area, tile)) return;
    const at = place(tile);
    const marker = game.journal?.markers.get(definitionOf(id));
    if (marker === "offer" || marker === "step") markers.push([at, marker]);
    square(at, dot, COLORS[stanceOf(id, npc, game.journal)]);
  });
  game.room.state.players.forEach((player) => void square(place(positionAt(player, now)), dot, COLORS.player));

  context.font = `bold ${fontSize} ${fontFamily}`;
  if (Math.max(width, height) >= SMALLEST_NAMED) {
    const measure = (text: string) => context.measureText(text).width;
    const names = doors.map((door) => ({ text: door.leadsTo, ...place(middleOf(door)) }));
    for (const sign of signsFor(names, measure, width)) write(sign.text, sign, COLORS.door);
  }
  context.font = `900 ${dot * 2 + 4}px ${fontFamily}`;
  for (const [{ x, y }, marker] of markers)
    write(marker === "offer" ? "!" : "?", { x, y: y - dot / 2 }, COLORS[marker]);
  if (self) square(place(positionAt(self, now)), dot + 3, COLORS.me);
}
