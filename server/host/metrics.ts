import { monitorEventLoopDelay } from "node:perf_hooks";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { ProcessContext } from "../rooms/process-context.js";
import type { Zone } from "../sim/zone.js";

const SECONDS = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5];
/** Durations go into a histogram this many at a time, which costs far less than one by one. */
const BATCH = 500;
/** Each sample of the event loop's lag wakes an idle process. */
const LAG_SAMPLE_MS = 100;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** prom-client's lag figures are the gaps between its samples, so they would only be near the truth at a costly rate. */
function collectNodeMetrics(register: Registry): void {
  collectDefaultMetrics({ register, eventLoopMonitoringPrecision: LONGEST_TIMER_MS });
  const gaps = monitorEventLoopDelay({ resolution: LAG_SAMPLE_MS });
  gaps.enable();
  const lag = (gap: number) => Math.max(0, gap - LAG_SAMPLE_MS * 1e6);
  const figures = Object.entries({
    min: () => lag(gaps.min),
    max: () => lag(gaps.max),
    mean: () => lag(gaps.mean),
    stddev: () => gaps.stddev,
    p50: () => lag(gaps.percentile(50)),
    p90: () => lag(gaps.percentile(90)),
    p99: () => lag(gaps.percentile(99)),
  });
  const collect = () => {
    for (const { gauge, read } of gauges) gauge.set(gaps.count > 0 ? read() / 1e9 : 0);
    gaps.reset();
  };
  const gauges = figures.map(([figure, read], index): { gauge: Gauge; read: () => number } => {
    const name = `nodejs_eventloop_lag_${figure}_seconds`;
    const help = `How late a timer has been since the last scrape: ${figure}.`;
    register.removeSingleMetric(name);
    // Metrics are read in order, so the first collects for all.
    return { gauge: new Gauge({ name, help, registers: [register], ...(index === 0 && { collect }) }), read };
  });
}

/** This process's Prometheus metrics. Gauges are computed only when they are scraped. */
export class Metrics {
  readonly meters: ProcessContext["meters"];
  private readonly registry = new Registry();
  private readonly scriptErrors: Counter;
  private readonly searches: Counter;
  /** How many of each zone's searches have been counted. */
  private readonly counted = new WeakMap<Zone, number>();
  private isScraped = false;

  constructor(zones: () => Zone[], connections: () => number) {
    const named = (name: string, help: string) => ({ name: `populace_${name}`, help, registers: [this.registry] });
    const gauge = (name: string, help: string, read: () => number) =>
      new Gauge({
        ...named(name, help),
        collect(this: Gauge) {
          this.set(read());
        },
      });
    const total = (name: string, help: string, count: (zone: Zone) => number) =>
      gauge(name, help, () => zones().reduce((sum, zone) => sum + count(zone), 0));
    total("zones", "Zones that have a room here.", () => 1);
    total("awake_zones", "Zones with a player in them.", ({ isAwake }) => Number(isAwake));
    total("npcs", "Living NPCs, in awake and sleeping zones.", ({ population }) => population.npcs.size);
    total("players", "Players in zones.", ({ population }) => population.players.size);
    gauge("connections", "Open game sockets.", connections);

    this.searches = new Counter({
      ...named("path_searches_total", "Searches for a path that was not simply clear."),
      collect: () => {
        for (const zone of zones()) this.countSearches(zone);
      },
    });
    this.scriptErrors = new Counter(named("script_errors_total", "Failures of scripts, chats and a game's own code."));
    const meter = (name: string, help: string) => {
      const durations: number[] = [];
      const collect = () => {
        for (const ms of durations.splice(0)) histogram.observe(ms / 1000);
      };
      const histogram = new Histogram({ ...named(name, help), buckets: SECONDS, collect });
      return (ms: number) => void (durations.push(ms) === BATCH && collect());
    };
    this.meters = {
      ticked: meter("tick_seconds", "How long a zone runs and sends, at one go."),
      saved: meter("save_seconds", "How long a commit takes to be safe."),
    };
  }

  watch(zone: Zone): void {
    zone.kernel.events.on("failed", ({ interrupted }) => interrupted || this.scriptErrors.inc());
    // The zone may have left this process by the next scrape.
    zone.players.leaving.on(() => this.countSearches(zone));
  }

  async read(): Promise<{ type: string; text: string }> {
    // Node's default metrics need a timer, so they start only at the first scrape.
    if (!this.isScraped) collectNodeMetrics(this.registry);
    this.isScraped = true;
    return { type: this.registry.contentType, text: await this.registry.metrics() };
  }

  private countSearches(zone: Zone): void {
    const { searches } = zone.space.paths;
    this.searches.inc(searches - (this.counted.get(zone) ?? 0));
    this.counted.set(zone, searches);
  }
}
