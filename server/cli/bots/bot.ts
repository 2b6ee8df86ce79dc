import "./web-socket.js";
import { setTimeout as delay } from "node:timers/promises";
import { connect, type Game, type GameRoom } from "../../protocol/connect.js";
import type { JoinRequest, Scenery } from "../../protocol/messages.js";
import { positionAt } from "../../protocol/walk.js";
import type { Random } from "../../sim/core/random.js";
import type { Stake } from "./ledger.js";
import { Bookkeeper } from "./ledger.js";
import type { Stats } from "./stats.js";

export type ZoneMap = Pick<Scenery, "width" | "height" | "blocked" | "doors">;

export interface BotContext {
  readonly stats: Stats;
  readonly isOver: boolean;
  /** The mean time between a bot's commands. */
  readonly paceMs: number;
  readonly takenUnasked?: readonly string[];
  mapOf(game: Game): Promise<ZoneMap | undefined>;
}

/** Thrown to end an activity when the bot's room has gone. */
class Interrupted extends Error {}

/** One real client, with the basic steps that activities are made of. */
export class Bot {
  game!: Game;
  readonly books: Bookkeeper;
  private room?: GameRoom;

  constructor(
    private readonly context: BotContext,
    readonly random: Random,
  ) {
    this.books = new Bookkeeper(context.stats, context.takenUnasked);
  }

  get isGone(): boolean {
    return ["lost", "replaced", "left"].includes(this.game.status);
  }

  get isPlaying(): boolean {
    return this.game.status === "connected" && this.game.me !== undefined;
  }

  get position(): { x: number; y: number; moving: boolean } {
    return positionAt(this.game.me!, this.game.now());
  }

  async join(url: string, request: JoinRequest): Promise<void> {
    const { stats } = this.context;
    const game = await connect(url, request);
    let { zone } = game.room.state;
    let awaySince: number | undefined;
    this.game = game;
    this.books.follow(game);
    game.on("room", ({ state }) => {
      if (state.zone !== zone) stats.doors++;
      zone = state.zone;
    });
    game.on("status", (status) => {
      if (status !== "connected") awaySince ??= performance.now();
      else if (awaySince !== undefined) stats.outages.add(performance.now() - awaySince);
      if (status === "connected") awaySince = undefined;
    });
  }

  /** Repeats the activity until the run is over or the bot is out of the game. */
  async play(activity: (bot: Bot, map: ZoneMap) => Promise<void>): Promise<void> {
    while (!this.context.isOver && !this.isGone) {
      this.room = this.game.room;
      try {
        const map = await this.context.mapOf(this.game);
        await this.pause(map ? 0.1 : 1);
        if (map) await activity(this, map);
      } catch (error) {
        if (!(error instanceof Interrupted)) throw error;
      }
    }
  }

  /** Sends a line, thinks for a moment, and says whether it was done. */
  async do(line: string, stake: Stake = {}): Promise<boolean> {
    const { stats } = this.context;
    const sentAt = performance.now();
    const outcome = await this.books.command(line, stake);
    if (outcome) stats.latency.add(performance.now() - sentAt);
    else stats.unanswered++;
    if (outcome && !outcome.ok) stats.count("refusals", outcome.reason);
    await this.pause();
    return outcome?.ok === true;
  }

  async waitWhile(isSo: () => unknown, seconds = 20): Promise<void> {
    const end = performance.now() + seconds * 1000;
    while (isSo() && performance.now() < end) await this.pause(0.5);
  }

  async walk(line: string): Promise<boolean> {
    const isUnderway = await this.do(line);
    await this.waitWhile(() => this.position.moving);
    return isUnderway;
  }

  /** Throws `Interrupted` unless the bot is still playing in the room where its activity began. */
  private async pause(share = 1): Promise<void> {
    await delay(this.context.paceMs * share * this.random.between(0.5, 1.5));
    if (this.context.isOver || !this.isPlaying || this.game.room !== this.room) throw new Interrupted();
  }
}
