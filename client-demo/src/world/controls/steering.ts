import { onGameKey } from "../../keys.js";
import { positionAt } from "../../protocol.js";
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

/** The next step is sent this long before the current one ends, so that the walk does not stutter. */
const LEAD_MS = 60;
/** Keeps a fast walker well under the server's limit on messages. */
const SHORTEST_GAP_MS = 70;
const RETRY_MS = 250;

const isVertical = (direction: string) => direction === "north" || direction === "south";

/** Walks for as long as a direction key is held. */
export class Steering {
  /** Key codes, oldest first. */
  private readonly held = new Set<string>();
  private lastSent = { at: 0, walk: "" };
  private isWaiting = false;

  constructor(
    private readonly session: Session,
    private readonly diagonals: boolean,
    private readonly onBlocked: (tile: Point) => void,
    signal: AbortSignal,
  ) {
    onGameKey(({ code }) => {
      if (!DIRECTIONS[code]) return;
      this.held.add(code);
      void this.step();
    }, signal);
    window.addEventListener("keyup", ({ code }) => this.held.delete(code), { signal });
    window.addEventListener("blur", () => this.held.clear(), { signal });
  }

  update(frameMs: number): void {
    const {
      self: me,
      game: { now },
    } = this.session;
    if (!me || this.held.size === 0 || this.isWaiting) return;
    // An unchanged walk means that the last step was refused or is still queued.
    const gap = me.walk === this.lastSent.walk ? RETRY_MS : SHORTEST_GAP_MS;
    if (now() - this.lastSent.at > gap && !positionAt(me, now() + LEAD_MS + frameMs).moving) void this.step();
  }

  private async step(): Promise<void> {
    const { game, self } = this.session;
    this.lastSent = { at: game.now(), walk: self?.walk ?? "" };
    this.isWaiting = true;
    const heading = this.heading();
    const outcome = await this.session.run(`step ${heading}`, "blocked");
    this.isWaiting = false;
    // Words for every brush with a wall would be a nuisance.
    if (!self || outcome?.ok !== false || outcome.reason !== "blocked") return;
    const { x, y } = positionAt(self, game.now());
    const along = (less: string, more: string) => Number(heading.includes(more)) - Number(heading.includes(less));
    this.onBlocked({ x: Math.round(x) + along("west", "east"), y: Math.round(y) + along("north", "south") });
  }

  private heading(): string {
    const directions = [...this.held].map((code) => DIRECTIONS[code]!);
    if (!this.diagonals) return directions.at(-1)!;
    return (directions.findLast(isVertical) ?? "") + (directions.findLast((way) => !isVertical(way)) ?? "");
  }
}
