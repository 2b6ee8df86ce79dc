import { createHistogram } from "node:perf_hooks";

const MAX_FAULTS = 50;

/** Times in milliseconds, in a fixed amount of memory. */
export class Timings {
  private readonly micros = createHistogram();

  add(milliseconds: number): void {
    this.micros.record(Math.max(1, Math.round(milliseconds * 1000)));
  }

  get summary() {
    const { count } = this.micros;
    const at = (percent: number) => (count > 0 ? Math.round(this.micros.percentile(percent) / 100) / 10 : 0);
    return { count, median: at(50), p95: at(95), p99: at(99), longest: at(100) };
  }
}

/** What all the bots of a run have done and found. */
export class Stats {
  readonly latency = new Timings();
  readonly outages = new Timings();
  /** By reason. */
  readonly refusals: Record<string, number> = {};
  /** The events that bots caused, by type. */
  readonly deeds: Record<string, number> = {};
  /** For each bot that dropped out of the game, the reason. */
  readonly lost: string[] = [];
  readonly faults = new Set<string>();
  unanswered = 0;
  doors = 0;
  checks = 0;
  /** Checks that skipped the bag, because a dialog choice had got no answer. */
  partialChecks = 0;

  count(table: "refusals" | "deeds", key: string): void {
    this[table][key] = (this[table][key] ?? 0) + 1;
  }

  addFaults(texts: string[]): void {
    for (const text of texts) if (this.faults.size < MAX_FAULTS) this.faults.add(text);
  }

  get report() {
    const { latency, outages, refusals, deeds, lost, unanswered, doors, checks, partialChecks } = this;
    const faults = [...this.faults];
    return {
      ok: lost.length + faults.length === 0,
      commands: latency.summary.count + unanswered,
      ...{ unanswered, refusals, latencyMs: latency.summary, deeds, doors, outagesMs: outages.summary, lost },
      audit: { checks, partialChecks, faults },
    };
  }
}

export type Report = Stats["report"];
