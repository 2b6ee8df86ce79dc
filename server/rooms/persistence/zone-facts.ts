import { buffer, text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { setImmediate } from "node:timers/promises";
import { createGunzip, createGzip } from "node:zlib";
import { logger } from "@colyseus/core";
import { type CreatureRecord, kindIn } from "../../sim/core/creatures/records.js";
import type { Steps } from "../../sim/core/steps.js";
import { Zone } from "../../sim/zone.js";
import { SNAPSHOT_KEY } from "../../store/tables.js";
import type { Commit, TakenZone } from "../../store/zone-save.js";
import type { ProcessContext } from "../process-context.js";

/** Writing a snapshot lets other zones run this often. */
const SLICE_MS = 2;

/** A zone, and those of its rows that its next commit must write. */
export class ZoneFacts {
  private readonly changed = new Set<string>();
  /** The keys of the rows that the database has. */
  private readonly stored: Set<string>;
  private snapshot?: string;

  private constructor(
    readonly zone: Zone,
    saved: TakenZone["facts"],
  ) {
    const { facts } = zone.kernel;
    this.stored = new Set(saved.map(({ key }) => key));
    facts.changed.on(({ key }) => this.changed.add(key));
    facts.allChanged.on(() => {
      for (const key of [...this.stored, ...facts.keys()]) if (key !== SNAPSHOT_KEY) this.changed.add(key);
    });
  }

  /** Unpacks the zone's snapshot off this thread. Gives nothing if it has none, or that is damaged. */
  static async unpack(id: string, { facts }: TakenZone): Promise<string | undefined> {
    const row = facts.find(({ key }) => key === SNAPSHOT_KEY);
    try {
      return (
        row && (await text(createGunzip({ chunkSize: 2 ** 18 }).end(Buffer.from(JSON.parse(row.data)[0], "base64"))))
      );
    } catch (error) {
      logDamage(id, error);
      return undefined;
    }
  }

  /** From its snapshot if it stopped cleanly, and otherwise from its facts. So a damaged snapshot costs what a crash would. */
  static *open(
    id: string,
    { content, seed, variables }: ProcessContext,
    taken: TakenZone,
    snapshot: string | undefined,
  ): Steps<ZoneFacts> {
    const options = { id, seed, worldVariables: variables.values };
    const makeZone = () => new Zone(content, { ...options, itemsMade: new Map([[id, taken.itemsMade]]) });
    const saved = taken.facts;
    if (snapshot !== undefined) {
      const opened = new ZoneFacts(makeZone(), saved);
      try {
        yield* opened.zone.restoreInSteps(snapshot);
        return opened;
      } catch (error) {
        logDamage(id, error);
      }
    }
    const opened = new ZoneFacts(makeZone(), saved);
    const { kernel } = opened.zone;
    let spare: Zone | undefined;
    for (const { key, data } of saved.filter(({ key }) => key !== SNAPSHOT_KEY)) {
      yield;
      attempt(`The saved "${key}" of the zone ${id} is damaged`, () => {
        if (key.startsWith("post ")) {
          spare ??= makeZone();
          checkPost(spare, key, JSON.parse(data));
        }
        kernel.facts.restore(key, JSON.parse(data));
      });
    }
    return opened;
  }

  get hasChanged(): boolean {
    return this.changed.size > 0 || this.snapshot !== undefined;
  }

  /** Gives the next commit a snapshot, unless `isStale` says that the zone changed while that was being written. */
  async addSnapshot(isStale: () => boolean): Promise<void> {
    const packed = await pipeline(inSlices(this.zone.snapshot()), createGzip({ level: 1 }), buffer);
    if (!isStale()) this.snapshot = JSON.stringify([packed.toString("base64")]);
  }

  collect(): Commit["facts"] {
    const { id, kernel } = this.zone;
    const rows: Commit["facts"] = new Map();
    const write = (key: string, data: string | undefined) => {
      if (this.stored.delete(key) || data !== undefined) rows.set(key, data);
      if (data !== undefined) this.stored.add(key);
    };
    for (const key of this.changed)
      attempt(`The "${key}" of the zone ${id} cannot be saved`, () => {
        const entries = kernel.facts.save(key);
        write(key, entries.length > 0 ? JSON.stringify(entries) : undefined);
      });
    write(SNAPSHOT_KEY, this.snapshot);
    this.snapshot = undefined;
    this.changed.clear();
    return rows;
  }
}

/** A post's NPC is made only as its zone wakes, when an error would keep every player out. So a spare zone tries first. */
function checkPost(
  spare: Zone,
  key: string,
  entries: { npc?: CreatureRecord; spawn?: { where?: object }; home?: object }[],
): void {
  const { kernel, population, content } = spare;
  kernel.facts.restore(key, entries);
  const { npc, spawn, home } = entries[0]!;
  if (spawn !== undefined && !(spawn?.where && home)) throw new Error("its spawn has no place");
  if (!npc) return;
  const kind = content.renames.idOf("npcs", kindIn(npc));
  population.rebuild(npc, content.npcs.get(kind) ?? content.features.schemas.npc.parse({ name: kind }));
}

const logFailure = (failure: string, error: unknown) => logger.error(`${failure}: ${(error as Error).message}`);
const logDamage = (zone: string, error: unknown) =>
  logFailure(`The zone ${zone} opens as after a crash, because its snapshot is damaged`, error);

/** One bad row must not keep the rest from being read or written. Says whether it worked. */
function attempt(failure: string, work: () => void): boolean {
  try {
    work();
    return true;
  } catch (error) {
    logFailure(failure, error);
    return false;
  }
}

async function* inSlices(lines: Iterable<string>): AsyncGenerator<string> {
  let [slice, until] = ["", performance.now() + SLICE_MS];
  for (const line of lines) {
    slice += `${line}\n`;
    if (performance.now() < until) continue;
    yield slice;
    await setImmediate();
    [slice, until] = ["", performance.now() + SLICE_MS];
  }
  yield slice;
}
