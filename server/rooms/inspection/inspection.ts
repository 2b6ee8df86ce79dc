import {
  type InspectRequest,
  LIVE_LIMITS,
  type LiveCommand,
  type LiveResult,
  type ZoneReport,
} from "../../protocol/editor-live.js";
import type { ProcessContext } from "../process-context.js";
import type { ZoneRoom } from "../zone-room.js";
import { EditorPossession, fire, LiveCommandError, spawn } from "./orders.js";
import { Recorder } from "./recorder.js";
import { reportOnZone } from "./zone-report.js";

/** One editor page of one account. */
export interface Watcher {
  by: string;
  watcher: string;
}

interface Watch {
  readonly possession: EditorPossession;
  cancelExpiry?(): void;
}

const keyOf = ({ by, watcher }: Watcher) => `${by} ${watcher}`;

/** The editor pages that watch one room. While there are any, the zone stays awake and its events are recorded. */
export class Inspection {
  private readonly watches = new Map<string, Watch>();
  private recorder?: Recorder;
  /** A game's own code may be persistence the zone awake too. */
  private wasWatched = false;

  constructor(
    private readonly room: ZoneRoom,
    private readonly context: ProcessContext,
    private readonly root: string,
  ) {}

  look(who: Watcher, look: InspectRequest): ZoneReport {
    const { room, context, root } = this;
    const { possession } = this.act(() => {
      const watch = this.renew(who);
      room.zone.space.lookAtAll();
      return watch;
    });
    const sources = { zone: room.zone, recorder: this.recorder!, people: context.content.people, root };
    return { ...reportOnZone(sources, look), puppet: possession.puppet?.id };
  }

  run(who: Watcher, order: LiveCommand): LiveResult {
    const { zone } = this.room;
    return this.act(() => {
      if (order.do === "leave") {
        this.end(keyOf(who));
        return { message: "You are no longer watching." };
      }
      const { possession } = this.renew(who);
      if (order.do === "spawn") return spawn(zone, this.context.content, order);
      if (order.do === "fire") return fire(zone, order);
      if (order.do === "possess") return possession.possess(order.npc);
      return order.do === "command" ? possession.command(order.line) : possession.release();
    });
  }

  /** For a server that is stopping. */
  cancelTimers(): void {
    for (const watch of this.watches.values()) watch.cancelExpiry?.();
  }

  /** Runs a change and all that it triggers. A zone that nobody needs then falls asleep. */
  private act<T>(change: () => T): T {
    const { zone } = this.room;
    return this.room.act(() => {
      try {
        return change();
      } finally {
        zone.settle();
      }
    });
  }

  private renew(who: Watcher): Watch {
    const { clock } = this.context;
    const key = keyOf(who);
    const watch = this.watches.get(key) ?? this.begin(who);
    watch.cancelExpiry?.();
    watch.cancelExpiry = clock.at(clock.now() + LIVE_LIMITS.lapseSeconds * 1000, () => this.expire(key));
    return watch;
  }

  private begin(who: Watcher): Watch {
    const { zone } = this.room;
    if (this.watches.size >= LIVE_LIMITS.watchers)
      throw new LiveCommandError(`A zone may have ${LIVE_LIMITS.watchers} watchers at once.`);
    const watch = { possession: new EditorPossession(zone, who.by) };
    this.watches.set(keyOf(who), watch);
    if (!this.recorder) {
      this.recorder = new Recorder(zone, this.root);
      this.wasWatched = zone.isWatched;
      zone.isWatched = true;
      zone.wake(this.context.clock.now());
    }
    return watch;
  }

  private expire(key: string): void {
    try {
      this.context.checkLease();
      if (!this.room.shutting) this.act(() => this.end(key));
    } catch (error) {
      this.room.onUncaughtException(error as Error, "a watcher's leaving");
    }
  }

  private end(key: string): void {
    const watch = this.watches.get(key);
    if (!watch) return;
    watch.cancelExpiry?.();
    this.watches.delete(key);
    watch.possession.release();
    if (this.watches.size > 0) return;
    this.recorder?.stop();
    this.recorder = undefined;
    this.room.zone.isWatched = this.wasWatched;
  }
}
