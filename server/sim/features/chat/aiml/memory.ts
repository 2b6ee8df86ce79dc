import type { Button } from "./buttons.js";
import { CHAT_LIMITS } from "./limits.js";
import type { Category } from "./template.js";
import { cut } from "./text.js";

/** What one personality remembers of one player. It is plain JSON, within `CHAT_LIMITS`. */
export interface ChatMemory {
  /** Pairs, so that any name is safe. The one set longest ago is first. */
  variables: readonly (readonly [name: string, value: string])[];
  topic: string;
  /** The latest is first. */
  history: readonly { readonly request: string; readonly response: string }[];
  /** From `<learn>`. The latest is last. */
  lessons: readonly Category[];
  /** Those of the latest reply, if it had any. */
  buttons?: readonly Button[];
}

export const newChatMemory = (): ChatMemory => ({ variables: [], topic: "", history: [], lessons: [] });

/** A reply's changes to a memory, which are kept only if the reply is completed. */
export class Draft {
  topic: string;
  lessons: readonly Category[];
  private readonly changes = new Map<string, string>();

  constructor(readonly memory: ChatMemory) {
    this.topic = memory.topic;
    this.lessons = memory.lessons;
  }

  get(name: string): string | undefined {
    if (name === "topic") return this.topic || undefined;
    const key = cut(name, CHAT_LIMITS.variableName);
    return this.changes.get(key) ?? this.memory.variables.find((pair) => pair[0] === key)?.[1];
  }

  set(name: string, value: string): void {
    const kept = cut(value, CHAT_LIMITS.variableValue);
    if (name === "topic") this.topic = kept;
    else this.changes.set(cut(name, CHAT_LIMITS.variableName), kept);
  }

  learn(lesson: Category): void {
    const isReplaced = ({ pattern, that, topic }: Category) =>
      pattern === lesson.pattern && that === lesson.that && topic === lesson.topic;
    this.lessons = [...this.lessons.filter((old) => !isReplaced(old)), lesson].slice(-CHAT_LIMITS.lessons);
  }

  commit(request: string, response: string, buttons: readonly Button[]): void {
    const { memory, changes } = this;
    if (changes.size > 0) {
      const unchanged = memory.variables.filter((pair) => !changes.has(pair[0]));
      memory.variables = [...unchanged, ...changes].slice(-CHAT_LIMITS.variables);
    }
    if (buttons.length > 0) memory.buttons = buttons;
    else delete memory.buttons;
    memory.topic = this.topic;
    memory.lessons = this.lessons;
    memory.history = [{ request, response }, ...memory.history.slice(0, CHAT_LIMITS.exchanges - 1)];
  }
}
