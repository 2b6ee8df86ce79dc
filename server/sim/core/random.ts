/** Spreads the bits of a 32-bit number, so that neighbours give unrelated results. */
function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return bits ^ (bits >>> 15);
}

/** A checksum of text or bytes, which goes on from `start`. */
export function digest(data: string | Uint8Array, start = 0): number {
  let sum = start;
  for (let index = 0; index < data.length; index++)
    sum = (Math.imul(sum, 0x01000193) + (typeof data === "string" ? data.charCodeAt(index) : data[index]!) + 1) | 0;
  return sum;
}

/** Seeded random numbers: a counter, scrambled. */
export class Random {
  private readonly counter = new Int32Array(1);

  constructor(seed: string) {
    for (const char of seed) this.counter[0] = scramble(this.counter[0]! + char.codePointAt(0)!);
  }

  get state(): number {
    return this.counter[0]!;
  }

  set state(state: number) {
    this.counter[0] = state;
  }

  /** In [0, 1). */
  fraction(): number {
    this.counter[0]! += 0x9e3779b9;
    return (scramble(this.counter[0]!) >>> 0) / 2 ** 32;
  }

  /** In [low, high). */
  between(low: number, high: number): number {
    return low + this.fraction() * (high - low);
  }

  /** A whole number in [0, limit). */
  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  /** True `percent` times in a hundred: never at 0 or below, always at 100 or above. */
  chance(percent: number): boolean {
    return this.fraction() * 100 < percent;
  }

  pick<T>(options: readonly T[]): T {
    return options[this.below(options.length)]!;
  }

  weighted<T>(options: readonly T[], weightOf: (option: T) => number): T {
    let roll = this.fraction() * options.reduce((total, option) => total + weightOf(option), 0);
    for (const option of options) {
      roll -= weightOf(option);
      if (roll < 0) return option;
    }
    return options.at(-1)!;
  }

  /** Settles a value that content gives as itself, as a list to pick from, or as weights. */
  oneOf(choice: string | readonly string[] | Readonly<Record<string, number>>): string {
    if (typeof choice === "string") return choice;
    if (Array.isArray(choice)) return this.pick(choice);
    return this.weighted(Object.entries(choice), ([, weight]) => weight)[0];
  }
}
