import type { Position } from "../../formats/problem.js";
import { addTo } from "../../sim/core/lists.js";
import { looseKey, term } from "../../sim/core/vocabulary.js";
import type { Mention } from "../conform.js";

export interface PlacedMention extends Mention {
  at(): Position;
}

/** One subject of a condition or an action on a plot. */
export interface PlotMention {
  plot: "plot" | "world plot";
  isSet: boolean;
  subject: string;
  /** As it was written. */
  written: unknown;
  /** Absent if it is no word. */
  stage: string | undefined;
  at(): Position;
}

export const variableKey = (name: unknown) => `${name}`.split(".").map(looseKey).join(".");

export const firstWord = (line: unknown) => `${line}`.trim().split(/\s+/)[0]!.toLowerCase();

/** All that a world's scripts name, by the `mentions` of its schema. */
export class Mentions {
  private readonly byKind = new Map<string, PlacedMention[]>();

  constructor(scripts: Iterable<{ mentions: readonly PlacedMention[] }>) {
    for (const { mentions } of scripts) for (const mention of mentions) addTo(this.byKind, mention.kind, mention);
  }

  of(kind: string): readonly PlacedMention[] {
    return this.byKind.get(kind) ?? [];
  }

  valuesOf(...kinds: string[]): unknown[] {
    return kinds.flatMap((kind) => this.of(kind).map(({ value }) => value));
  }

  plots(): PlotMention[] {
    const of = (plot: PlotMention["plot"], isSet: boolean) =>
      this.of(isSet ? `set ${plot}` : plot).flatMap(({ value, at }) =>
        Object.entries(value as object).map(([subject, written]) => {
          return { plot, isSet, subject, written, stage: term.safeParse(`${written}`).data, at };
        }),
      );
    return [...of("plot", true), ...of("world plot", true), ...of("plot", false), ...of("world plot", false)];
  }
}
