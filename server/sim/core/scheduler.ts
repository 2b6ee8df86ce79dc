import { Signal } from "./signal.js";

/** The simulation's clock moves in steps of this many milliseconds. */
export const TICK_MS = 10;

const SLOTS = 1024;
/** A wake-up may be put off to after the wheel's last slot. */
const WAKE_SLOTS = 2 * SLOTS;
const IDLE = -1;

/** When a timer is due, and its place among those of that tick. A place below 0 is one in a later turn of the wheel. */
export type Due = readonly [tick: number, place: number];

/** Something that happens later. It is pending at most once: scheduling it again moves it. */
export abstract class Timer {
  dueTick = IDLE;
  place = 0;

  get isPending(): boolean {
    return this.dueTick !== IDLE;
  }

  get dueAt(): number | undefined {
    return this.isPending ? this.dueTick * TICK_MS : undefined;
  }

  cancel(): void {
    this.dueTick = IDLE;
  }

  /** The clock is jumping by so many milliseconds. Says whether this timer is put off by as much. */
  sitsOut(_jump: number): boolean {
    return false;
  }

  abstract fire(): void;
}

export class Alarm extends Timer {
  constructor(readonly fire: () => void) {
    super();
  }
}

/** An alarm that counts only the time for which its zone runs. */
export class Countdown extends Alarm {
  override sitsOut(): boolean {
    return true;
  }
}

/**
 * A timer wheel, and the zone's clock. Timers of one tick fire in the order in which they were scheduled.
 * A cancelled or moved timer stays in its old slot and is passed over there, which is cheaper than finding it.
 */
export class Scheduler {
  /** Milliseconds, always a whole number of ticks. */
  now = 0;
  /** The clock has jumped by so many milliseconds, and no overdue timer has run yet. */
  readonly jumped = new Signal<number>();

  private tick = 0;
  /** A slot's array is used again on each turn, so its count is kept apart from its length. */
  private readonly slots: (Timer | undefined)[][] = Array.from({ length: SLOTS }, () => []);
  private readonly counts = new Uint32Array(SLOTS);
  private readonly urgentSlots = new Uint8Array(WAKE_SLOTS);
  /** Timers beyond the wheel's reach, by the turn of the wheel in which they are due. */
  private readonly laterTurns = new Map<number, (Timer | undefined)[]>();
  /** How far the current slot has been run. It is kept so that a timer which throws loses no others. */
  private cursor = 0;

  /** Schedules an urgent timer: the room wakes for it, so that players hear of the result at once. */
  schedule(timer: Timer, at: number): void {
    this.scheduleQuietly(timer, at);
    this.wakeHostFor(timer);
  }

  /** Schedules a quiet timer, which runs when the room next wakes. Use it when clients already know the result. */
  scheduleQuietly(timer: Timer, at: number): void {
    const tick = Math.max(this.tick, Math.ceil(at / TICK_MS));
    const isInReach = tick - this.tick < SLOTS;
    if (timer.dueTick === tick && isInReach && timer.place >= 0) return;
    timer.dueTick = tick;
    if (isInReach) {
      const index = tick % SLOTS;
      timer.place = this.counts[index]!++;
      this.slots[index]![timer.place] = timer;
    } else timer.place = -this.laterTurn(tick).push(timer);
  }

  /** For a snapshot. */
  dueOf(timer: Timer | undefined): Due | undefined {
    return timer?.isPending ? [timer.dueTick, timer.place] : undefined;
  }

  /** Puts a timer back where `dueOf` found it. If its place is taken, it comes last in its tick. */
  resume(timer: Timer, due: Due | undefined): void {
    timer.cancel();
    if (!due) return;
    const [tick, place] = due;
    const index = tick % SLOTS;
    const [list, at] = place < 0 ? [this.laterTurn(tick), -place - 1] : [this.slots[index]!, place];
    const other = list[at];
    const span = place < 0 ? SLOTS : 1;
    const isTaken = other?.place === place && Math.floor(other.dueTick / span) === Math.floor(tick / span);
    if (isTaken) this.scheduleQuietly(timer, tick * TICK_MS);
    else {
      while (list.length < at) list.push(undefined);
      list[at] = Object.assign(timer, { dueTick: tick, place });
      if (place >= 0) this.counts[index] = Math.max(this.counts[index]!, place + 1);
    }
    this.wakeHostFor(timer);
  }

  pending(): Timer[] {
    const pending = new Set<Timer>();
    for (const list of [...this.slots, ...this.laterTurns.values()])
      for (const timer of list) if (timer?.isPending) pending.add(timer);
    return [...pending];
  }

  /** Makes a pending quiet timer urgent. With a `period`, the host may wait for a multiple of it, and run many at once. */
  wakeHostFor(timer: Timer, period = TICK_MS): void {
    if (timer.isPending) this.wakeHostAt(Math.ceil((timer.dueTick * TICK_MS) / period) * period);
  }

  /** For something that a quiet timer is known to do at that time. It holds for up to 20 seconds ahead. */
  wakeHostAt(time: number): void {
    const tick = Math.max(this.tick, Math.ceil(time / TICK_MS));
    if (tick - this.tick < WAKE_SLOTS) this.urgentSlots[tick % WAKE_SLOTS] = 1;
  }

  after(delay: number, action: () => void): Alarm {
    const alarm = new Alarm(action);
    this.schedule(alarm, this.now + delay);
    return alarm;
  }

  /** When the host must next advance the clock: at the first urgent timer, and within `longest` milliseconds. */
  nextUrgent(longest: number): number {
    const last = this.tick + Math.min(Math.floor(longest / TICK_MS), SLOTS - 1);
    let tick = this.tick;
    while (tick < last && !this.urgentSlots[tick % WAKE_SLOTS]) {
      tick++;
      if (tick % SLOTS === 0 && this.laterTurns.has(tick / SLOTS)) break;
    }
    return tick * TICK_MS;
  }

  /** Runs every timer that is due by `time`, each at its own moment. */
  advanceTo(time: number): void {
    const last = Math.floor(time / TICK_MS);
    this.runSlot();
    while (this.tick < last) {
      this.now = ++this.tick * TICK_MS;
      if (this.tick % SLOTS === 0) this.startTurn(this.tick / SLOTS);
      this.runSlot();
    }
  }

  /** Moves the clock in one step, however far, and then runs the overdue timers in order. */
  jumpTo(time: number): void {
    this.setClock(time);
    this.runSlot();
  }

  /** The same, but what is overdue waits for the next advance. */
  setClock(time: number): void {
    const order = ({ place }: Timer) => (place < 0 ? 2 ** 32 - place : place);
    const timers = this.pending().sort((a, b) => a.dueTick - b.dueTick || order(a) - order(b));
    for (const slot of this.slots) slot.length = 0;
    this.counts.fill(0);
    this.urgentSlots.fill(0);
    this.laterTurns.clear();
    this.cursor = 0;
    this.tick = Math.max(this.tick, Math.floor(time / TICK_MS));
    const jump = this.tick * TICK_MS - this.now;
    this.now += jump;
    for (const timer of timers) this.reschedule(timer, timer.sitsOut(jump) ? jump : 0);
    if (jump > 0) this.jumped.emit(jump);
  }

  private laterTurn(tick: number): (Timer | undefined)[] {
    const turn = Math.floor(tick / SLOTS);
    return this.laterTurns.get(turn) ?? this.laterTurns.set(turn, []).get(turn)!;
  }

  private reschedule(timer: Timer, delay = 0): void {
    const at = timer.dueAt! + delay;
    timer.cancel();
    this.schedule(timer, at);
  }

  private startTurn(turn: number): void {
    for (const [index, timer] of this.laterTurns.get(turn)?.entries() ?? []) {
      if (timer?.place === -index - 1 && Math.floor(timer.dueTick / SLOTS) === turn) this.reschedule(timer);
    }
    this.laterTurns.delete(turn);
  }

  private runSlot(): void {
    const index = this.tick % SLOTS;
    const slot = this.slots[index]!;
    while (this.cursor < this.counts[index]!) {
      const place = this.cursor++;
      const timer = slot[place];
      slot[place] = undefined;
      if (timer?.dueTick !== this.tick || timer.place !== place) continue;
      timer.dueTick = IDLE;
      timer.fire();
    }
    this.cursor = 0;
    this.counts[index] = 0;
    this.urgentSlots[this.tick % WAKE_SLOTS] = 0;
  }
}
