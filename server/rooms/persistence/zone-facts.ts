import type { Spot } from "../../sim/core/space/geometry.js";
import { type BagRecord, bagFromRecord, recordOfBag } from "../../sim/features/items/bag.js";
import type { Body, Provenance } from "../../sim/features/items/bodies.js";
import type { ItemDefinition } from "../../sim/features/items/item.js";
import type { Zone } from "../../sim/zone.js";
import type { Commit, TakenZone } from "../../store/zone-save.js";

type HeapRecord = BagRecord & Provenance;

const tileKey = ({ x, y }: Spot) => `tile ${x} ${y}`;

/** The saved part of a zone itself: the items that players have left on its tiles, and its places' variables. */
export class ZoneFacts {
  private readonly changed = new Set<string>();
  private readonly places = new Set<string>();
  /** The key that each heap was last saved under. A change to the map can move a heap. */
  private readonly keys = new WeakMap<Body, string>();

  constructor(
    private readonly zone: Zone,
    saved: TakenZone["facts"],
    items: ReadonlyMap<string, ItemDefinition>,
  ) {
    const { bodies, memory, space } = zone;
    bodies.changed.on((body) => this.noteHeap(body));
    // A renamed place's fact is deleted in the commit that writes it under the new name.
    zone.renamed.on(() => {
      for (const name of [...this.places, ...memory.ofPlaces.keys()]) this.notePlace(name);
    });
    for (const { key, data } of saved) {
      const [kind, ...rest] = key.split(" ");
      if (kind === "place") {
        memory.ofPlaces.set(rest.join(" "), new Map(JSON.parse(data)));
        this.places.add(rest.join(" "));
      } else {
        const spot = space.terrain.openNear({ x: Number(rest[0]), y: Number(rest[1]) });
        for (const record of JSON.parse(data) as HeapRecord[])
          bodies.restore(spot, bagFromRecord(record, items), record);
        this.changed.add(key);
      }
    }
  }

  get hasChanged(): boolean {
    return this.changed.size > 0;
  }

  noteHeap(body: Body): void {
    if (!body.goods.hasBelongings) return;
    this.changed.add(this.keys.get(body) ?? tileKey(body)).add(tileKey(body));
    this.keys.set(body, tileKey(body));
  }

  notePlace(name: string): void {
    this.places.add(name);
    this.changed.add(`place ${name}`);
  }

  collect(): Commit["facts"] {
    const facts = new Map([...this.changed].map((key) => [key, this.dataOf(key)]));
    this.changed.clear();
    return facts;
  }

  private dataOf(key: string): string | undefined {
    const { bodies, memory } = this.zone;
    const [kind, ...rest] = key.split(" ");
    if (kind === "place") {
      const variables = memory.ofPlaces.get(rest.join(" "));
      return variables?.size ? JSON.stringify([...variables]) : undefined;
    }
    const heaps = bodies.index.near({ x: Number(rest[0]), y: Number(rest[1]), tile: -1 }, 0);
    const records = heaps
      .filter(({ goods }) => goods.hasBelongings && !goods.isEmpty)
      .map(({ goods, dropper, leftAt }): HeapRecord => {
        return { ...recordOfBag(goods), dropper, leftAt: Number.isFinite(leftAt) ? leftAt : undefined };
      });
    return records.length > 0 ? JSON.stringify(records) : undefined;
  }
}
