import type { Client } from "@colyseus/core";
import { $changes, type Encoder, type Ref, StateView } from "@colyseus/schema";

type Root = Encoder["root"];

const alteredIn = new WeakMap<Root, Set<ClientView>>();

/** A view that notes when it is altered, so that a patch need not ask every client of a room. */
export class ClientView extends StateView {
  private isAltered = false;

  constructor(readonly client: Client) {
    super();
  }

  /** The views of one state that have gained or lost something since the last call. */
  static takeAltered(root: Root): Set<ClientView> {
    const altered = alteredIn.get(root) ?? new Set();
    alteredIn.delete(root);
    for (const view of altered) view.isAltered = false;
    return altered;
  }

  override add(thing: Ref, tag?: number, includesParent?: boolean): boolean {
    this.noteAltered(thing);
    return super.add(thing, tag, includesParent);
  }

  override remove(thing: Ref, tag?: number, isClearing?: boolean): this {
    this.noteAltered(thing);
    return super.remove(thing, tag, isClearing);
  }

  private noteAltered(thing: Ref): void {
    const root = !this.isAltered && thing?.[$changes]?.root;
    if (!root) return;
    this.isAltered = true;
    alteredIn.set(root, (alteredIn.get(root) ?? new Set()).add(this));
  }
}
