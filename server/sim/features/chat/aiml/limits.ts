export const CHAT_LIMITS = {
  /** Characters of a player's line. The rest is ignored. */
  input: 1000,
  /** Characters of a reply. */
  reply: 4000,
  /** Characters of any text on the way to a reply. */
  text: 8000,
  /** `<srai>` within `<srai>`. */
  redirects: 64,
  /** Tags within tags, counted across redirects, which keeps the call stack short. */
  depth: 400,
  /** Turns of one `<loop>`. */
  loops: 1000,
  /** Tags run, words read and steps through the patterns, for one reply. */
  work: 200_000,
  /** Clauses that one reply performs, and buttons that it offers. */
  actions: 32,
  buttons: 64,
  /** Words and wildcards in each of a category's pattern, that and topic. */
  patternWords: 100,

  // What is remembered of one player. The oldest goes first, and longer text is cut.
  exchanges: 16,
  variables: 128,
  variableName: 100,
  variableValue: 1000,
  lessons: 64,
  /** Characters of one learned category, as JSON. */
  lesson: 2000,
} as const;

/** Ends a reply. The cause completes "The chat gave no reply, because". */
export class LimitReached {
  constructor(readonly cause: string) {}
}

/** The work that one reply may still do. */
export class Budget {
  private left: number = CHAT_LIMITS.work;

  spend(steps: number): void {
    this.left -= steps;
    if (this.left < 0) throw new LimitReached(`it took more than ${CHAT_LIMITS.work} steps`);
  }

  /** For one pass over a text. */
  read(text: string): string {
    if (text.length > CHAT_LIMITS.text) throw new LimitReached(`a text grew past ${CHAT_LIMITS.text} characters`);
    this.spend(1 + (text.length >> 2));
    return text;
  }
}
