import { onGameKey } from "../../keys.js";
import { positionAt, type Scenery } from "../../protocol.js";
import type { Session } from "../../session/session.js";
import type { Point } from "../geometry.js";

const DIRECTIONS: Record<string, string> = {
  ArrowUp: "north",
  KeyW: "north",
  ArrowDown: "south",
  KeyS: "south",
  ArrowLeft: "west",
  KeyA: "west",
  ArrowRight: "east",
  KeyD: "east",
};

/** How far one command goes. A player whose connection drops walks no further. */
const STEPS = 16;
/** The next command is sent this long before the walk ends, so that it does not stutter. */
const LEAD_MS = 60;
/** Keeps a fast walker well under the server's limit on messages. */
const SHORTEST_GAP_MS = 70;
const RETRY_MS = 250;
/** A key that is held against a wall is still tried now and then, since a game's code may open the wall. */
const WALL_RETRY_MS = 1000;

const isVertical = (direction: string) => direction === "north" || direction === "south";

function tileAhead({ x, y }: Point, heading: string): Point {
  const along = (less: string, more: string) => Number(heading.includes(more)) - Number(heading.includes(less));
  return { x: Math.round(x) + along("west", "east"), y: Math.round(y) + along("north", "south") };
}

/** The same all through one step, and different for the next. */
const stepOf = ({ x, y }: Point) => [Math.floor(x), Math.ceil(x), Math.floor(y), Math.ceil(y)].join();

/** Walks for as long as a direction key is held. The server is told of each press, turn and release, not of each step. */
export class Steering {
  /** Key codes, oldest first. */
  private readonly held = new Set<string>();
  /** `during` is the step that was in progress, if it was sent for a press. */
  private lastSent: { at: number; heading: string; walk?: string; during?: string } = { at: 0, heading: "" };
  private unanswered = 0;
  /** When the walk that was last sent for was seen to end. */
  private endedAt?: number;

  constructor(
    private readonly session: Session,
    private readonly scenery: Scenery,
    private readonly onBlocked: (tile: Point) => void,
    signal: AbortSignal,
  ) {
    onGameKey(({ code }) => {
      if (!DIRECTIONS[code]) return;
      this.held.add(code);
      void this.send(this.stepInProgress());
    }, signal);
    window.addEventListener("keyup", ({ code }) => this.held.delete(code) && this.heedRelease(), { signal });
    const releaseAll = () => {
      this.held.clear();
      // A hidden tab has no frames in which to do it later.
      if (this.lastSent.heading) void this.send();
    };
    window.addEventListener("blur", releaseAll, { signal });
    signal.addEventListener("abort", releaseAll);
  }

  update(frameMs: number): void {
    const {
      self: me,
      game: { now },
    } = this.session;
    this.heedRelease();
    if (!me || this.held.size === 0 || this.unanswered > 0) return;
    const pose = positionAt(me, now() + LEAD_MS + frameMs);
    if (pose.moving) return;
    const ahead = tileAhead(pose, this.lastSent.heading);
    const isAtWall = [ahead, { x: ahead.x, y: pose.y }, { x: pose.x, y: ahead.y }].some((tile) => this.isWall(tile));
    if (isAtWall && this.endedAt === undefined && me.walk !== this.lastSent.walk) this.onBlocked(ahead);
    this.endedAt ??= now();
    if (isAtWall && now() - this.endedAt < WALL_RETRY_MS) return;
    // An unchanged walk means that the last command was refused or is still queued.
    const gap = me.walk === this.lastSent.walk ? RETRY_MS : SHORTEST_GAP_MS;
    if (now() - this.lastSent.at > gap) void this.send();
  }

  private isWall({ x, y }: Point): boolean {
    const { width, blocked } = this.scenery;
    return x < 0 || x >= width || blocked[y * width + x] !== "0";
  }

  /** A key that is tapped in the middle of a step still gets a step of its own, so its release waits for that. */
  private heedRelease(): void {
    const { heading, during } = this.lastSent;
    if (this.heading() !== heading && (!during || during !== this.stepInProgress())) void this.send();
  }

  private stepInProgress(): string | undefined {
    const { game, self } = this.session;
    const pose = self && positionAt(self, game.now());
    return pose?.moving ? stepOf(pose) : undefined;
  }

  private async send(during?: string): Promise<void> {
    const { game, self } = this.session;
    const heading = this.heading();
    this.lastSent = { at: game.now(), heading, walk: self?.walk, during };
    this.endedAt = undefined;
    if (!heading) return this.halt();
    this.unanswered++;
    const outcome = await this.session.run(`step ${heading} ${STEPS}`, "blocked");
    this.unanswered--;
    // Words for every brush with a wall would be a nuisance.
    if (!self || outcome?.ok !== false || outcome.reason !== "blocked") return;
    this.onBlocked(tileAhead(positionAt(self, game.now()), heading));
  }

  private async halt(): Promise<void> {
    const { game, self } = this.session;
    // By this clock, a walk that has been answered may not have begun.
    const isAboutToWalk = self && positionAt(self, game.now() + LEAD_MS).moving;
    if (this.unanswered > 0 || this.stepInProgress() || isAboutToWalk) await this.session.run("step 0", "blocked");
  }

  private heading(): string {
    const directions = [...this.held].map((code) => DIRECTIONS[code]!);
    if (!this.scenery.diagonals) return directions.at(-1) ?? "";
    return (directions.findLast(isVertical) ?? "") + (directions.findLast((way) => !isVertical(way)) ?? "");
  }
}
