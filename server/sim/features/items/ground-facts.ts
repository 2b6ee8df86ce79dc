import type { Creature } from "../../core/creatures/creature.js";
import type { Spot } from "../../core/space/geometry.js";
import type { Space } from "../../core/space/space.js";
import { Bag, type BagRecord, recordOfBag } from "./bag.js";
import type { Bodies, Body, Provenance, Remains } from "./bodies.js";
import type { Inventories } from "./inventories.js";

/** A body or a heap. Anything but a new optional key needs a migration. The oldest saves have only its goods. */
interface GroundRecord extends BagRecord, Provenance {
  /** Nothing of it was a player's. */
  isLoot?: true;
  /** It has this or `decaysAt`. */
  heapedAt?: number;
  decaysAt?: number;
  isUnfound?: boolean;
  remains?: Omit<Remains, "owners"> & { owners: string[] };
}

const nameOf = ({ x, y }: Spot) => `${x} ${y}`;

function pointIn(name: string) {
  const [x, y] = name.split(" ").map(Number) as [number, number];
  return { x, y, tile: -1 };
}

function recordOf(body: Body): GroundRecord {
  const { id, name, names, sprite, ownedUntil, goods, dropper, leftAt, heapedAt, predatesLimits, isUnfound } = body;
  const owners = [...body.owners].filter((owner) => typeof owner === "string");
  return {
    ...recordOfBag(goods),
    ...{ dropper, leftAt, heapedAt, predatesLimits, isUnfound, decaysAt: body.decayTimer?.dueAt },
    isLoot: !goods.hasBelongings || undefined,
    remains: id.startsWith("body:") ? { id, name, names: names.slice(1), sprite, owners, ownedUntil } : undefined,
  };
}

/** The fact `tile X Y`: the bodies and heaps that lie there. */
export class GroundFacts {
  /** Where each was last noted. Dragging moves a body, and so does a change to the map. */
  private readonly savedAt = new WeakMap<Body, string>();
  private readonly note: (name: string, spot: Spot) => void;
  private isFilling = false;

  constructor(
    private readonly space: Space<Creature>,
    private readonly bodies: Bodies,
    private readonly inventories: Inventories,
  ) {
    this.note = space.kernel.facts.define<GroundRecord>("tile", {
      names: () => new Set(Array.from(bodies.byId.values(), nameOf)),
      save: (name) => bodies.index.near(pointIn(name), 0).map(recordOf),
      restore: (name, records) => {
        this.isFilling = true;
        for (const record of records)
          this.savedAt.set(this.restore(space.terrain.openNear(pointIn(name)), record), name);
        this.isFilling = false;
      },
    });
    bodies.changed.on((body) => this.noteChange(body));
  }

  open(): void {
    this.bodies.sortByAge();
    for (const body of this.bodies.byId.values()) if (this.savedAt.get(body) !== nameOf(body)) this.noteChange(body);
  }

  noteChange(body: Body): void {
    const [before, now] = [this.savedAt.get(body), nameOf(body)];
    this.savedAt.set(body, now);
    if (this.isFilling || this.space.kernel.restoring) return;
    if (before !== undefined && before !== now) this.note(before, body);
    this.note(now, body);
  }

  private restore(spot: Spot, record: GroundRecord): Body {
    const { remains, decaysAt, isUnfound, isLoot, heapedAt } = record;
    const goods = this.inventories.fill(new Bag(!isLoot), record);
    const isOld = heapedAt === undefined && decaysAt === undefined;
    const body = this.bodies.restore(spot, goods, {
      ...(isOld && { heapedAt: 0, leftAt: Number.MAX_SAFE_INTEGER, predatesLimits: true }),
      ...record,
      remains: remains && { ...remains, owners: new Set(remains.owners) },
    });
    if (decaysAt !== undefined) this.bodies.decayAt(Object.assign(body, { isUnfound }), decaysAt);
    return body;
  }
}
