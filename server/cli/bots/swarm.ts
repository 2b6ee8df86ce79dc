import { setTimeout as delay } from "node:timers/promises";
import { UserError } from "../../formats/user-error.js";
import type { Game } from "../../protocol/connect.js";
import { Random } from "../../sim/core/random.js";
import { openDatabase } from "../../store/database.js";
import { doActivity } from "./activities.js";
import { type Conserved, DuplicateFinder, faultsIn, readSave, type Save } from "./audit.js";
import { Bot, type BotContext, type ZoneMap } from "./bot.js";
import { holdingsSaved } from "./ledger.js";
import { type Report, Stats } from "./stats.js";

const JOIN_GAP_MS = 100;
const DUPLICATE_CHECK_MS = 5000;
const MAP_TIMEOUT_MS = 5000;
/** How long the end of a run waits for a bot that is not in the game just then. */
const SETTLE_MS = 30_000;
const RETURNING_AT_ONCE = 20;

export interface SwarmOptions {
  urls: string[];
  count: number;
  seed: string;
  /** The mean seconds between a bot's commands. */
  pace: number;
  takenUnasked?: string[];
  /** The server's database, to audit that too. */
  database?: string;
  conserved?: Conserved[];
  /** For a run that knows its world: what each bot does next, and more faults to look for in the save. */
  activity?: typeof doActivity;
  audit?: (save: Save) => string[];
}

/** Runs many bots, from joining to the final audit. */
export class Swarm implements BotContext {
  readonly stats = new Stats();
  readonly bots: Bot[] = [];
  readonly paceMs: number;
  readonly takenUnasked?: string[];
  isOver = false;
  private readonly playing: Promise<void>[] = [];
  private readonly maps = new Map<string, Promise<ZoneMap | undefined>>();
  private readonly duplicates = new DuplicateFinder();
  private counting?: NodeJS.Timeout;

  constructor(private readonly options: SwarmOptions) {
    this.paceMs = options.pace * 1000;
    this.takenUnasked = options.takenUnasked;
  }

  /** Resolves when every bot has joined or failed to. Each plays from when it joins. */
  async start(): Promise<void> {
    await this.add(0).catch(({ message, cause }) => {
      throw new UserError(`Cannot join ${this.options.urls[0]}: ${cause?.code ?? message}`);
    });
    this.counting = setInterval(
      () => this.stats.addFaults(this.duplicates.duringPlay(this.bots)),
      DUPLICATE_CHECK_MS,
    ).unref();
    const joins: Promise<unknown>[] = [];
    for (let index = 1; index < this.options.count && !this.isOver; index++) {
      joins.push(this.add(index).catch(({ message }) => this.stats.lost.push(`bot ${index + 1}: ${message}`)));
      await delay(JOIN_GAP_MS);
    }
    await Promise.all(joins);
  }

  /** Stops the bots, has each leave and come back to be checked, and audits the save. */
  async finish(): Promise<Report> {
    this.isOver = true;
    clearInterval(this.counting);
    await Promise.race([Promise.all(this.playing), delay(SETTLE_MS, undefined, { ref: false })]);
    await Promise.all(this.bots.map((bot) => this.settle(bot)));
    const present = this.bots.filter(({ isPlaying }) => isPlaying);
    for (const { game, isPlaying } of this.bots) if (!isPlaying) this.stats.lost.push(`${game.id}: ${game.status}`);
    this.stats.addFaults(this.duplicates.atRest(present));
    await Promise.all(this.bots.map(({ game }) => game.leave()));
    for (let first = 0; first < present.length; first += RETURNING_AT_ONCE)
      await Promise.all(present.slice(first, first + RETURNING_AT_ONCE).map((bot) => this.comeBack(bot)));
    const save = await this.auditSave();
    for (const { game, books } of save ? this.bots : []) {
      const record = save!.characters.get(game.id);
      if (record) books.check(holdingsSaved(record), "in the save");
      else this.stats.addFaults([`loss: ${game.id} is not in the save`]);
    }
    return this.stats.report;
  }

  /** Can be called at any moment. Does nothing without a `database`. */
  async auditSave(): Promise<Save | undefined> {
    const { database, conserved, audit } = this.options;
    if (!database) return undefined;
    const db = await openDatabase(database, { longTimeouts: true, noMigration: true });
    const save = await readSave(db, database).finally(() => db.destroy());
    this.stats.addFaults([...faultsIn(save, conserved), ...(audit?.(save) ?? [])]);
    return save;
  }

  mapOf({ url, room: { state } }: Game): Promise<ZoneMap | undefined> {
    const key = `${state.zone} ${state.revision}`;
    const fetchMap = () =>
      fetch(`${url}/api/zones/${encodeURIComponent(state.zone)}`, { signal: AbortSignal.timeout(MAP_TIMEOUT_MS) })
        .then((response) => response.json())
        .then(({ width, height, blocked, doors }): ZoneMap => ({ width, height, blocked, doors: [...doors] }))
        .catch(() => void this.maps.delete(key));
    return this.maps.get(key) ?? this.maps.set(key, fetchMap()).get(key)!;
  }

  private async add(index: number): Promise<void> {
    const { urls, seed, activity = doActivity } = this.options;
    const bot = new Bot(this, new Random(`${seed} ${index}`));
    await bot.join(urls[index % urls.length]!, { name: `bot${index + 1}` });
    this.bots.push(bot);
    this.playing.push(bot.play(activity));
  }

  private async settle(bot: Bot): Promise<void> {
    for (const end = performance.now() + SETTLE_MS; !bot.isGone && performance.now() < end; await delay(100)) {
      // A command waits for an unreachable database, however long that takes.
      if (bot.isPlaying && (await bot.books.command("stop", {})) && bot.isPlaying) return;
    }
  }

  private async comeBack(bot: Bot): Promise<void> {
    const { url, token, id } = bot.game;
    await bot.join(url, { token }).catch(({ message }) => this.stats.lost.push(`${id}: ${message}`));
    await bot.game.leave();
  }
}
