import { randomUUID } from "node:crypto";
import { type Client, Deferred, type Room } from "@colyseus/core";
import type { StateView } from "@colyseus/schema";
import { ATTACHED_MESSAGES } from "../protocol/attached.js";
import type { Hello } from "../protocol/messages.js";
import { aroundEachPatch, enlargeStateBuffers, lifecycleOf } from "../rooms/colyseus/room.js";
import { isPartOfState } from "../rooms/colyseus/views.js";
import { answer, Engine, HANDOVER_MS } from "../rooms/engine.js";
import type { HostClock } from "../rooms/host-clock.js";
import type { Definitions } from "../sim/core/definitions.js";
import type { Variables } from "../sim/core/variables.js";
import { Zone } from "../sim/zone.js";
import { BorrowedBags } from "./borrowed-bags.js";
import type { ContentSource } from "./content-source.js";
import { Faults } from "./faults.js";
import { Guests } from "./guests.js";
import type { AttachOptions } from "./options.js";
import { Units } from "./units.js";

/** The engines that share each map of the world's variables. */
const sharers = new WeakMap<Variables, Set<Engine>>();

/** One zone's life inside a game's room. */
export class Attachment {
  readonly zone: Zone;
  readonly units: Units;
  readonly faults: Faults;
  readonly guests: Guests;
  readonly bags?: BorrowedBags;
  private readonly engine: Engine;
  private awaitedPatch?: Deferred<void>;

  constructor(
    private readonly room: Room,
    readonly options: AttachOptions,
    readonly source: ContentSource,
    readonly clock: HostClock,
  ) {
    const { content } = source;
    const { state, inventory, seed = randomUUID(), variables = new Map(), watch = false } = options;
    const zone = new Zone(content, {
      id: content.renames.idOf("zones", options.zone ?? content.world.startZone),
      seed,
      worldVariables: variables,
      handoverMs: HANDOVER_MS.betweenRooms,
    });
    this.zone = zone;
    state.zone = zone.id;
    this.units = new Units(zone, options.tileSize);
    this.faults = new Faults(`${room.roomName} ${room.roomId}`);
    this.guests = new Guests(room, zone, options, this.units, this.faults);
    this.bags = inventory && new BorrowedBags(zone, inventory, this.guests, this.faults);
    this.engine = new Engine(zone, {
      state,
      clock,
      responders: content.responders,
      // A projection only adds to a view and removes from it.
      viewOf: (id) => this.guests.get(id)?.view as StateView | undefined,
      send: (id, events) => {
        const guest = this.guests.get(id);
        if (guest?.wantsEvents) guest.client.send(ATTACHED_MESSAGES.events, events);
      },
      runInBackground: (cause, change) => this.catchUp(cause, change),
    });

    const stopUsing = source.use({ wantsWatching: watch, take: (content) => this.reload(content) });
    const stopSharing = this.share(variables);
    enlargeStateBuffers(room);
    aroundEachPatch(room, (send) => this.patch(send));
    room.onMessage(ATTACHED_MESSAGES.hello, (client, request, context) =>
      answer(client, ATTACHED_MESSAGES.hello, context, this.hello(client, request?.events === true)),
    );
    room.onMessage(ATTACHED_MESSAGES.ready, () => this.nextPatch());
    lifecycleOf(room)
      .on("leave", ({ sessionId }) => this.act("a player's leaving", () => this.guests.forget(sessionId)))
      .once("dispose", () => {
        this.act("closing", () => this.guests.forgetAll());
        this.engine.stop();
        stopUsing();
        stopSharing();
      });
  }

  /** Runs a change at the present moment, and all that it sets off. If that throws, it is logged, and gives nothing. */
  act<T>(cause: string, change: () => T): T | undefined {
    const { engine, zone, bags } = this;
    if (engine.isStopped) return undefined;
    const isNested = engine.isActing;
    bags?.giveBack();
    const result = this.faults.attempt(cause, () =>
      engine.act(() => {
        try {
          return change();
        } finally {
          if (!isNested) zone.settle();
        }
      }),
    );
    bags?.giveBack();
    return result;
  }

  /** Within `act`. A zone with no players falls asleep again afterwards. */
  wake(): void {
    if (!this.zone.isAwake) this.zone.wake(this.clock.now());
  }

  private catchUp(cause: string, change?: () => void): void {
    this.act(cause, () => {
      this.guests.followAll(this.clock.now());
      change?.();
    });
  }

  private patch(send: () => boolean): boolean {
    const { engine, faults } = this;
    // A listener's own patch comes in the middle of a tick, which is no time to take stock.
    if (engine.isStopped || engine.isActing) return send();
    if (!isPartOfState(this.room, this.options.state))
      faults.report("showing NPCs", "the ZoneState has left the room's state. Keep it, and the state that holds it.");
    this.catchUp("a patch");
    faults.attempt("writing the state", () => engine.replicate());
    this.bags?.giveBack();
    const hasChanges = send();
    faults.attempt("sending events", () => engine.relayEvents());
    this.awaitedPatch?.resolve();
    this.awaitedPatch = undefined;
    return hasChanges;
  }

  /** A room with no patch rate may send none for a long time, so there nobody waits. */
  private nextPatch(): Promise<void> | undefined {
    if (!this.room.patchRate) return undefined;
    this.awaitedPatch ??= new Deferred();
    return this.awaitedPatch.promise;
  }

  private hello(client: Client, wantsEvents: boolean): Hello {
    const guest = this.guests.of(client);
    if (guest) guest.wantsEvents ||= wantsEvents;
    return { id: client.sessionId, time: this.clock.now() };
  }

  private reload(content: Definitions): void {
    const { zone } = this;
    if (content.zones.has(zone.id)) this.act("a reload", () => zone.reload(content));
    else
      this.faults.report(
        "a reload",
        `the zone "${zone.id}" has gone or been renamed, so this room keeps the content that it had.`,
      );
  }

  private share(variables: Variables): () => void {
    const engines = sharers.get(variables) ?? new Set();
    sharers.set(variables, engines.add(this.engine));
    this.zone.memory.changed.on(({ holder, key }) => {
      for (const other of holder === "world" ? engines : [])
        if (other !== this.engine) queueMicrotask(() => other.hear([key]));
    });
    return () => engines.delete(this.engine);
  }
}
