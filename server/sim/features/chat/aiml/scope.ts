import type { Random } from "../../../core/random.js";
import type { InlineScript } from "../../../core/vocabulary.js";
import type { Knowledge } from "./knowledge.js";
import type { Budget } from "./limits.js";
import type { Buttons, Draft } from "./memory.js";
import type { SubstitutionName } from "./tables.js";
import type { Category, Tag, Template } from "./template.js";

/** The game, as one reply sees it. */
export interface ChatHost {
  readonly random: Random;
  /** For `<id/>`. */
  readonly id: string;
  /** For `<date>`, in milliseconds since 1970. */
  date(): number;
  /** For `<bot>`. Asked before the brain's own properties. */
  property(name: string): string | undefined;
  /** For names with a dot, such as "player.visits". Asked before the player's own variables. */
  read(name: string): string | undefined;
  allows(clause: InlineScript): boolean;
  /** Called only once the reply is complete. */
  perform(clause: InlineScript): void;
}

/** What a tag may ask of the reply that it is part of. */
export interface Turn {
  readonly knowledge: Knowledge;
  readonly host: ChatHost;
  readonly draft: Draft;
  readonly budget: Budget;
  readonly buttons: Buttons;
  /** The player's line, and those of its sentences that have been reached. */
  readonly request: string;
  readonly heard: readonly string[];
  /** Answers one sentence. */
  answer(sentence: string): string;
  property(name: string): string | undefined;
  substitute(name: SubstitutionName, text: string): string;
  queue(clause: number): void;
}

/** One use of one category. */
export interface Scope {
  readonly turn: Turn;
  readonly category: Category;
  /** Those named by `var`. */
  readonly locals: Map<string, string>;
  /** Set by `<loop/>`, for the `<condition>` around it. */
  repeats: boolean;
  /** Counts from 1. */
  star(part: number, index: number): string;
  render(template: Template | undefined): string;
  /** Renders, and tidies the white space. */
  text(template: Template | undefined): string;
}

export type TagRunner = (tag: Tag, scope: Scope) => string;
