import type { Lifecycle } from "../core/feature.js";
import type { AllServices } from "../core/needs.js";
import { digest } from "../core/random.js";
import { inPages, keep, recipes, type Savable } from "../core/saving.js";
import { Alarm } from "../core/scheduler.js";
import type { Spot } from "../core/space/geometry.js";
import type { Steps } from "../core/steps.js";
import { announceAgain, makeCreature, restoreCreatures, type SavedCreature, saveCreature } from "./creatures.js";
import { Decoder, Encoder, type Entry } from "./encoding.js";

// A snapshot is lines of JSON: a header, the entries of `Encoder`, and a checksum.

/** Raise it, and convert the older, when what a feature saves changes in a way that its `restore` cannot read. */
const FORMAT = 1;

interface Header {
  format: number;
  time: number;
  isAwake: boolean;
  random: number;
  map: number;
  creatures: number;
  /** The number of each part's entry. */
  parts: Record<string, number>;
}

export type Features = ReadonlyMap<string, Lifecycle>;

/** In the order in which they are restored. Activities come after all that they rely on. */
function partsOf(zone: AllServices, features: Features): [string, Partial<Savable>][] {
  const { spawner, minds, moveOrders, pursuits, kernel } = zone;
  const alarms = {
    save: () => kernel.scheduler.pending().filter((timer) => timer instanceof Alarm && recipes.has(timer.fire)),
  };
  return [
    ["core:spawns", spawner],
    ...features,
    ["core:activities", keep({ minds, moveOrders, pursuits })],
    ["core:alarms", alarms],
  ];
}

/** The zone must not run until the last line has been taken. No line takes long, however many NPCs there are. */
export function* writeSnapshot(zone: AllServices, features: Features, isAwake: boolean): Generator<string> {
  const { kernel, space, population, references } = zone;
  const encoder = new Encoder(kernel.scheduler, references, (gone) => saveCreature(zone, gone));
  const pages = inPages(population.everyone()).map((page) =>
    encoder.add(() => page.map((creature) => saveCreature(zone, creature))),
  );
  const parts = partsOf(zone, features).flatMap(([name, part]) =>
    part.save ? [[name, encoder.add(() => part.save!())]] : [],
  );
  const header: Header = {
    ...{ format: FORMAT, time: kernel.now, isAwake, random: kernel.random.state, map: space.terrain.digest },
    creatures: pages.length,
    parts: Object.fromEntries(parts),
  };
  let checksum = 0;
  const line = (value: unknown) => {
    const text = JSON.stringify(value);
    checksum = digest(text, checksum);
    return text;
  };
  yield line(header);
  for (const entry of encoder.entries) yield line(entry());
  yield `${checksum}`;
}

/** A snapshot that is whole, and of a format that this version knows. */
export class Snapshot {
  private constructor(
    private readonly header: Header,
    private readonly entries: Entry[],
  ) {}

  static *read(text: string): Steps<Snapshot> {
    const lines = text.trim().split(/\r?\n/);
    const checksum = lines.pop();
    let sum = 0;
    for (const line of lines) {
      sum = digest(line, sum);
      yield;
    }
    if (lines.length === 0 || checksum !== `${sum}`)
      throw new Error("it has been cut short or changed, or is no snapshot");
    const header: Header = JSON.parse(lines[0]!);
    if (header.format !== FORMAT)
      throw new Error(`it has format ${header.format}, and this version of Populace knows ${FORMAT}`);
    const entries: Entry[] = [];
    for (const line of lines.slice(1)) {
      entries.push(JSON.parse(line));
      yield;
    }
    return new Snapshot(header, entries);
  }

  get isAwake(): boolean {
    return this.header.isAwake;
  }

  /** Fills a new zone. If it throws, that zone is of no use. */
  *restore(zone: AllServices, features: Features): Steps {
    const { kernel, space, population, references, spawner, minds } = zone;
    const { time, random, map, creatures, parts } = this.header;
    const { terrain } = space;
    const isMapSame = map === terrain.digest;
    const spots = new Map<number, Spot>();
    const spot = (x: number, y: number) => {
      const found = isMapSame ? terrain.spotAt(x, y) : terrain.openNear({ x, y });
      return spots.get(found.tile) ?? spots.set(found.tile, found).get(found.tile)!;
    };
    const decoder = new Decoder(this.entries, {
      ...{ zone, references, spot, scheduler: kernel.scheduler },
      creature: (id) => population.get(id),
      gone: (saved) => makeCreature(zone, saved, false),
    });
    kernel.scheduler.jumpTo(time);
    kernel.restoring = { isMapSame };
    const everyone: SavedCreature[] = [];
    for (let page = 0; page < creatures; page++) {
      everyone.push(...decoder.entry<SavedCreature[]>(page));
      yield;
    }
    yield* restoreCreatures(zone, everyone, isMapSame);
    for (const creature of population.everyone()) creature.home = spot(creature.home.x, creature.home.y);
    for (const [name, part] of partsOf(zone, features)) {
      if (parts[name] === undefined) {
        // A feature that has been added since.
        if (part.save) features.get(name)?.open?.();
        continue;
      }
      yield;
      const saved = decoder.entry<never>(parts[name]);
      yield;
      part.restore?.(saved);
    }
    yield;
    kernel.random.state = random;
    kernel.restoring = undefined;
    if (!isMapSame) kernel.facts.allChanged.emit();
    minds.carryOn();
    spawner.dismissUnknown();
    announceAgain(zone, everyone);
  }
}
