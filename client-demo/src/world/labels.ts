import type { Scenery } from "../protocol.js";
import type { Actor } from "./actor.js";
import { arrange } from "./arrange.js";
import { Caption } from "./caption.js";
import { distance, type Point } from "./geometry.js";
import type { Stage } from "./stage.js";

/** More names than this would hide the crowd and slow the page. */
const MOST_TAGS = 30;
const ARRANGE_MS = 100;
/** In the screen's pixels. */
const MOST_RAISE = { ordinary: 24, important: 72, bubble: 170 };
const GAP = 2;
const BUBBLE_TAIL = 8;
/** Someone who has a tag keeps it until a rival is this many tiles nearer, so that tags do not flicker. */
const TENURE_TILES = 1.5;

/** Chooses who has a name tag, and keeps tags, bubbles and doors' names off each other. What matters least gives way. */
export class Labels {
  private arrangedAt = Number.NEGATIVE_INFINITY;

  private readonly signposts: { head: Point; caption: Caption }[];

  constructor(
    private readonly stage: Stage,
    doors: Scenery["doors"],
  ) {
    const { width, height } = stage.viewport.tile;
    this.signposts = doors.map((door) => {
      // It would hide a doorway of one tile, so it stands above that.
      const bottom = door.width * door.height === 1 ? door.y - 0.5 : door.y + door.height / 2 + 0.5;
      const head = { x: (door.x + door.width / 2) * width, y: bottom * height };
      return { head, caption: new Caption(stage.overlay.pin("door", head).element, "name", `To ${door.leadsTo}`) };
    });
  }

  update(onScreen: readonly Actor[], me: Actor, hovered: unknown): void {
    if (performance.now() - this.arrangedAt < ARRANGE_MS) return;
    this.arrangedAt = performance.now();
    const { id: targetId } = this.stage.session.targeting;
    const rankOf = (actor: Actor) => {
      if (actor === me) return 0;
      if (actor.id === targetId || actor === hovered) return 1;
      return actor.isSpeaking || actor.questMarker || actor.target === me.id ? 2 : 3;
    };
    const ranked = onScreen
      .map((actor) => ({
        actor,
        rank: rankOf(actor),
        tiles: distance(me.tile, actor.tile) - (actor.tag ? TENURE_TILES : 0),
      }))
      .sort((one, other) => one.rank - other.rank || one.tiles - other.tiles);
    for (const [index, { actor }] of ranked.entries()) actor.label(index < MOST_TAGS);
    const tagged = ranked.slice(0, MOST_TAGS);
    const important = tagged.filter(({ rank }) => rank < 3).map(({ actor }) => actor);
    const ordinary = tagged.slice(important.length).map(({ actor }) => actor);
    const boxes = [
      ...important.flatMap((actor) => this.boxOf(actor, actor.tag?.plate, MOST_RAISE.important)),
      ...important.flatMap((actor) => this.boxOf(actor, actor.tag?.bubble, MOST_RAISE.bubble, BUBBLE_TAIL)),
      ...this.signposts.flatMap((post) => this.boxOf(post, post.caption, MOST_RAISE.important)),
      ...ordinary.flatMap((actor) => this.boxOf(actor, actor.tag?.plate, MOST_RAISE.ordinary)),
    ];
    for (const [index, raise] of arrange(boxes).entries()) boxes[index]!.caption.place(raise, boxes[index]!.shift);
  }

  /** Nothing, for a caption that has no size yet. One whose owner can be seen is kept within the screen's sides. */
  private boxOf({ head }: { head: Point }, caption: Caption | undefined, mostRaise: number, tail = 0) {
    if (!caption?.size) return [];
    const { viewport } = this.stage;
    const [width, height] = [caption.size.width + GAP, caption.size.height + tail];
    const { x, y } = viewport.toScreen(head);
    const right = viewport.shown.width * viewport.zoom;
    const shift = x < 0 || x > right ? 0 : Math.round(Math.max(width / 2, Math.min(right - width / 2, x)) - x);
    return [{ caption, shift, x: x + shift, y, width, height, mostRaise }];
  }
}
