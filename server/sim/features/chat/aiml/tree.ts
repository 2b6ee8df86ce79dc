/** Node 0 is the root, which is nobody's child. */
export const NO_NODE = 0;

const PARENT = 0;
const LABEL = 1;
const FLAGS = 2;
const VALUE = 3;
const FIELDS = 4;

/** A tree of numbers in two typed arrays. With an object and a Map for each node, ALICE would not fit in its memory. */
export class Tree {
  private nodes = new Int32Array(16 * FIELDS);
  /** A hash table of every node, by its parent and label. It is at most half full. */
  private slots = new Int32Array(32);
  private count = 1;

  child(parent: number, label: number): number {
    return this.slots[this.slotOf(parent, label)]!;
  }

  /** Finds the child or makes it. */
  grow(parent: number, label: number): number {
    if (this.count * FIELDS === this.nodes.length) this.double();
    const slot = this.slotOf(parent, label);
    if (this.slots[slot] === NO_NODE) {
      this.nodes[this.count * FIELDS + PARENT] = parent;
      this.nodes[this.count * FIELDS + LABEL] = label;
      this.slots[slot] = this.count++;
    }
    return this.slots[slot]!;
  }

  flagsOf(node: number): number {
    return this.nodes[node * FIELDS + FLAGS]!;
  }

  flag(node: number, flag: number): void {
    this.nodes[node * FIELDS + FLAGS]! |= flag;
  }

  valueAt(node: number): number | undefined {
    const stored = this.nodes[node * FIELDS + VALUE]!;
    return stored === 0 ? undefined : stored - 1;
  }

  setValue(node: number, value: number): void {
    this.nodes[node * FIELDS + VALUE] = value + 1;
  }

  private slotOf(parent: number, label: number): number {
    const { nodes, slots } = this;
    const mask = slots.length - 1;
    const hash = Math.imul(Math.imul(parent, 0x9e3779b1) ^ label, 0x85ebca6b);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const at = slots[slot]! * FIELDS;
      if (at === NO_NODE || (nodes[at + PARENT] === parent && nodes[at + LABEL] === label)) return slot;
    }
  }

  private double(): void {
    const nodes = new Int32Array(this.nodes.length * 2);
    nodes.set(this.nodes);
    this.nodes = nodes;
    this.slots = new Int32Array(this.slots.length * 2);
    for (let node = 1; node < this.count; node++) {
      this.slots[this.slotOf(nodes[node * FIELDS + PARENT]!, nodes[node * FIELDS + LABEL]!)] = node;
    }
  }
}
