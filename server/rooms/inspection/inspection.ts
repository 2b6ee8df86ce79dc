import { LIVE_LIMITS, type Look, type Order, type Receipt, type ZoneReport } from "../../protocol/editor-live.js";
import type { Realm } from "../realm.js";
import type { ZoneRoom } from "../zone-room.js";
import { Declined, fire, spawn } from "./orders.js";
import { Puppeteer } from "./puppeteer.js";
import { Recorder } from "./recorder.js";
import { reportOnZone } from "./zone-report.js";

/** One page of one account. */
export interface Onlooker {
  by: string;
  watcher: string;
}

interface Watch {
  readonly puppeteer: Puppeteer;
  cancelLapse?(): void;
}

const keyOf = ({ by, watcher }: Onlooker) => `${by} ${watcher}`;

/** Those who watch one room. While there are any it stays awake and is recorded; with none, the room has no trace of them. */
export class Inspection {
  private readonly watches = new Map<string, Watch>();
  private recorder?: Recorder;
  /** A game's own code may be keeping the zone awake too. */
  private wasWatched = false;

  constructor(
    private readonly room: ZoneRoom,
    private readonly realm: Realm,
    private readonly root: string,
  ) {}

  look(who: Onlooker, look: Look): ZoneReport {
    const { room, realm, root } = this;
    const { puppeteer } = this.act(() => this.renew(who));
    const sources = { zone: room.zone, recorder: this.recorder!, census: realm.content.people, root };
    return { ...reportOnZone(sources, look), puppet: puppeteer.puppet?.id };
  }

  obey(who: Onlooker, order: Order): Receipt {
    const { zone } = this.room;
    return this.act(() => {
      if (order.do === "leave") {
        this.end(keyOf(who));
        return { message: "You are no longer watching." };
      }
      const { puppeteer } = this.renew(who);
      if (order.do === "spawn") return spawn(zone, this.realm.content, order);
      if (order.do === "fire") return fire(zone, order);
      if (order.do === "possess") return puppeteer.possess(order.npc);
      return order.do === "command" ? puppeteer.command(order.line) : puppeteer.release();
    });
  }

  /** For a server that is stopping. */
  cancelTimers(): void {
    for (const watch of this.watches.values()) watch.cancelLapse?.();
  }

  /** Runs whatever the change sets off at once, and lets a zone that nobody needs fall asleep. */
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

  private renew(who: Onlooker): Watch {
    const { clock } = this.realm;
    const key = keyOf(who);
    const watch = this.watches.get(key) ?? this.begin(who);
    watch.cancelLapse?.();
    watch.cancelLapse = clock.at(clock.now() + LIVE_LIMITS.lapseSeconds * 1000, () => this.lapse(key));
    return watch;
  }

  private begin(who: Onlooker): Watch {
    const { zone } = this.room;
    if (this.watches.size >= LIVE_LIMITS.watchers)
      throw new Declined(`A zone may have ${LIVE_LIMITS.watchers} watchers at once.`);
    const watch = { puppeteer: new Puppeteer(zone, who.by) };
    this.watches.set(keyOf(who), watch);
    if (!this.recorder) {
      this.recorder = new Recorder(zone, this.root);
      this.wasWatched = zone.isWatched;
      zone.isWatched = true;
      zone.wake(this.realm.clock.now());
    }
    return watch;
  }

  private lapse(key: string): void {
    try {
      this.realm.checkLease();
      if (!this.room.shutting) this.act(() => this.end(key));
    } catch (error) {
      this.room.onUncaughtException(error as Error, "a watcher's leaving");
    }
  }

  private end(key: string): void {
    const watch = this.watches.get(key);
    if (!watch) return;
    watch.cancelLapse?.();
    this.watches.delete(key);
    watch.puppeteer.release();
    if (this.watches.size > 0) return;
    this.recorder?.stop();
    this.recorder = undefined;
    this.room.zone.isWatched = this.wasWatched;
  }
}
