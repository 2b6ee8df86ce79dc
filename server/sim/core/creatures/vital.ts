export const FULL = 100;

/** A value from 0 to 100 that refills by itself. It is worked out from a timestamp, so waiting costs nothing. */
export class Vital {
  private value = FULL;
  private since = 0;

  /** `rate` is in points a millisecond. */
  constructor(private rate: number) {}

  at(now: number): number {
    return Math.min(FULL, this.value + (now - this.since) * this.rate);
  }

  set(value: number, now: number): void {
    this.value = Math.max(0, Math.min(FULL, value));
    this.since = now;
  }

  setRate(rate: number, now: number): void {
    this.set(this.at(now), now);
    this.rate = rate;
  }

  isRising(now: number): boolean {
    return this.rate > 0 && this.at(now) < FULL;
  }
}
