import type { Client } from "@colyseus/core";
import { type Schema, StateView } from "@colyseus/schema";
import { PlayerState, type ZoneState } from "../protocol/state.js";
import { isDisposed, showWithoutEntries } from "../rooms/colyseus/views.js";

const owners = new WeakMap<StateView, string>();

/** Populace's part of a client's view. The view itself may be the game's, which may replace, clear or dispose of it. */
export class SharedView {
  private readonly shown = new WeakSet<Schema>();
  private view?: StateView;
  /** The view that was made because the client had none. */
  private made?: StateView;

  constructor(
    private readonly state: ZoneState,
    private readonly player: string,
  ) {}

  add(entry: Schema): void {
    // The game shows its players itself, and may have reason to hide some.
    if (entry instanceof PlayerState && entry !== this.state.players.get(this.player)) return;
    this.shown.add(entry);
    this.view?.add(entry);
  }

  remove(entry: Schema): void {
    if (this.shown.delete(entry) && this.view && !isDisposed(this.view)) this.view.remove(entry);
  }

  /** Call before each patch. Throws if the client's view is another's too. */
  sync(client: Client): void {
    if (!client.view) client.view = this.made = new StateView();
    const { view } = client;
    const own = this.state.players.get(this.player);
    if (view === this.view && (!own || !this.shown.has(own) || view.has(own))) return;
    if ((owners.get(view) ?? this.player) !== this.player)
      throw new Error("Two clients have one StateView, and would read each other's dialogs. Give each their own.");
    owners.set(view, this.player);
    this.view = view;
    const { npcs, players, loot, bags, sheets, dialogs, shops, journals } = this.state;
    for (const map of [npcs, players, loot, bags, sheets, dialogs, shops, journals]) {
      // A client gets each map at once, even with nothing in it, so that it can listen to it.
      showWithoutEntries(view, map);
      for (const entry of map.values()) if (this.shown.has(entry)) view.add(entry);
    }
  }

  /** The client has gone for good. */
  dispose(): void {
    if (this.view) owners.delete(this.view);
    this.made?.dispose();
  }
}
