import { randomUUID } from "node:crypto";
import path from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { nameIn } from "../../../loading/file-kinds.js";
import type { Content } from "../../../loading/load-content.js";
import type { Bout, ChatTrial, Exchange, FightBatch, FightTrial } from "../../../protocol/editor-live.js";
import { tryChat } from "../../../sim/trials/chat.js";
import { tryFight, withField } from "../../../sim/trials/fight.js";
import { HttpError } from "../../errors.js";

/** A trial pauses after this long, to let the zones run. */
const SLICE_MS = 4;
/** A request begins no new fight after this long. */
const BATCH_MS = 400;
const MAX_TRIAL_MS = 20_000;
const MAX_RUNNING = 2;

class Stopwatch {
  private readonly began = performance.now();
  private resumedAt = this.began;

  get elapsed(): number {
    return performance.now() - this.began;
  }

  get isSliceOver(): boolean {
    return performance.now() - this.resumedAt >= SLICE_MS;
  }

  async pause(): Promise<void> {
    if (this.elapsed > MAX_TRIAL_MS)
      throw new HttpError(
        422,
        `This trial was stopped after ${MAX_TRIAL_MS / 1000} seconds. Look for a runaway script.`,
      );
    await nextTurn();
    this.resumedAt = performance.now();
  }
}

const withoutRoot = ({ folder }: Content, text: string) => text.replaceAll(path.join(folder.root, path.sep), "");

/** Runs test chats and fights in temporary zones, without blocking the real ones. */
export class Trials {
  private readonly versions = new WeakMap<Content, string>();
  private running = 0;

  chat(content: Content, { personality, lines, seed }: ChatTrial): Promise<Exchange[]> {
    if (!content.personalities.has(personality)) throw new HttpError(404, `There is no personality "${personality}".`);
    return this.run(async (stopwatch) => {
      const exchanges: Exchange[] = [];
      for (const exchange of tryChat(content, personality, lines, seed)) {
        exchanges.push({
          ...exchange,
          matched: exchange.matched.map((it) => ({ ...it, file: nameIn(content.folder.root, it.file) })),
          failures: exchange.failures.map((text) => withoutRoot(content, text)),
        });
        if (stopwatch.isSliceOver) await stopwatch.pause();
      }
      return exchanges;
    });
  }

  fights(content: Content, { from, until, ...matchup }: FightTrial): Promise<FightBatch> {
    for (const { npc } of matchup.sides)
      if (npc !== undefined && !content.npcs.has(npc)) throw new HttpError(404, `There is no NPC "${npc}".`);
    if (matchup.sides.every(({ npc }) => npc === undefined))
      throw new HttpError(422, "Players cannot fight each other.");
    if (!this.versions.has(content)) this.versions.set(content, randomUUID());
    return this.run(async (stopwatch) => {
      const scratch = withField(content);
      const bouts: Bout[] = [];
      while (from + bouts.length < until && (bouts.length === 0 || stopwatch.elapsed < BATCH_MS)) {
        const fight = tryFight(scratch, matchup, from + bouts.length);
        let step = fight.next();
        for (; !step.done; step = fight.next()) if (stopwatch.isSliceOver) await stopwatch.pause();
        const { failure } = step.value;
        bouts.push({ ...step.value, failure: failure && withoutRoot(content, failure) });
      }
      return { bouts, edition: this.versions.get(content)! };
    });
  }

  private async run<T>(trial: (stopwatch: Stopwatch) => Promise<T>): Promise<T> {
    if (this.running >= MAX_RUNNING) throw new HttpError(429, "Others are running trials. Try again in a moment.");
    this.running++;
    try {
      return await trial(new Stopwatch());
    } finally {
      this.running--;
    }
  }
}
