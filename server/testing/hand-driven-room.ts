import type { Room } from "@colyseus/core";
import { captureInterval } from "../rooms/colyseus/room.js";
import { setTimeSource } from "../rooms/colyseus/room-timers.js";
import type { ManualClock } from "./manual-clock.js";

/** A request that is answered at once. Its reply follows all that the client was sent before. */
export const ECHO = "populace:echo";

/** The same room, with its timestep, its `clock` and its patches on a test's clock. `live` holds each while it runs. */
export function handDriven(GameRoom: new () => Room, clock: ManualClock, live: Set<Room>): new () => Room {
  return class extends GameRoom {
    #stopStepping?: () => void;
    #stopPatching?: () => void;

    constructor() {
      super();
      const origin = Date.now() - clock.now();
      setTimeSource(this.clock, () => origin + clock.now());
      this.onMessage(ECHO, () => true);
      const { onCreate, onDispose } = this;
      this.onCreate = async (options) => {
        await onCreate?.call(this, options);
        // An hour's messages can come within one second.
        this.maxMessagesPerSecond = Number.POSITIVE_INFINITY;
        live.add(this);
        this.#stopPatching = clock.every(
          () => this.patchRate || 50,
          () => (this.patchRate ? this.broadcastPatch() : this.#stopStepping || this.clock.tick()),
        );
      };
      this.onDispose = () => {
        live.delete(this);
        this.#stopStepping?.();
        this.#stopPatching?.();
        return onDispose?.call(this);
      };
    }

    override setTimestep(...settings: Parameters<Room["setTimestep"]>): void {
      this.#step(() => super.setTimestep(...settings));
    }

    override setFixedTimestep(...settings: Parameters<Room["setFixedTimestep"]>): void {
      this.#step(() => super.setFixedTimestep(...settings));
    }

    #step(start: () => void): void {
      const interval = captureInterval(start);
      this.#stopStepping?.();
      this.#stopStepping = interval && clock.every(() => Math.max(1, interval.period), interval.step);
    }
  };
}
