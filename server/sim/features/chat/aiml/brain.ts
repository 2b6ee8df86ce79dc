import { Answering } from "./answering.js";
import type { Knowledge } from "./knowledge.js";
import { CHAT_LIMITS, LimitReached } from "./limits.js";
import { type ChatMemory, Draft, postbackFor } from "./memory.js";
import type { ChatHost } from "./scope.js";
import type { CategoryName } from "./template.js";
import { cut, tidy } from "./text.js";

export type { ChatHost } from "./scope.js";

export interface Reply {
  /** One line. It is empty if nothing matched, if a limit was reached, or if the template only acts. */
  readonly text: string;
  /** Each category that was used, in order. */
  readonly matched: readonly CategoryName[];
  /** For the author, when a limit was reached. */
  readonly warning?: string;
}

const MOST_NAMED = 6;

export function nameCategories(categories: readonly CategoryName[]): string {
  const names = categories.slice(0, MOST_NAMED).map(({ pattern, file, line }) => `"${pattern}" (${file}:${line})`);
  if (categories.length > MOST_NAMED) names.push(`and ${categories.length - MOST_NAMED} more`);
  return names.join(", ");
}

/** A personality. It never changes, so every NPC, zone and player shares one. */
export class Brain {
  constructor(private readonly knowledge: Knowledge) {}

  /** How many categories it has. */
  get size(): number {
    return this.knowledge.size;
  }

  /** Changes neither the memory nor the game if nothing matches or a limit is reached. */
  reply(input: string, memory: ChatMemory, host: ChatHost): Reply {
    const line = tidy(cut(input, CHAT_LIMITS.input));
    const request = postbackFor(line, memory.buttons) ?? line;
    const turn = new Answering(this.knowledge, new Draft(memory), host, request);
    let text: string;
    try {
      text = turn.respond();
    } catch (thrown) {
      if (!(thrown instanceof LimitReached)) throw thrown;
      return { text: "", matched: namesOf(turn.used), warning: explain(thrown, turn) };
    }
    if (turn.used.size > 0) turn.draft.commit(request, turn.buttons.removeFrom(text), turn.buttons.shownIn(text));
    for (const clause of turn.queued) host.perform(clause);
    return { text, matched: namesOf(turn.used) };
  }
}

const namesOf = (categories: Iterable<CategoryName>) =>
  [...categories].map(({ pattern, that, topic, file, line }) => ({ pattern, that, topic, file, line }));

function explain({ cause }: LimitReached, { running, used }: Answering): string {
  const looping = running.filter((category, index) => running.indexOf(category) < index);
  const blamed = [...new Set([looping, running, [...used]].find(({ length }) => length > 0))];
  const advice = looping.length > 0 ? "Break the loop through" : "Simplify";
  const names = blamed.length > 0 ? nameCategories(blamed) : "the patterns that have many wildcards";
  return `The chat gave no reply, because ${cause}. ${advice} ${names}.`;
}
