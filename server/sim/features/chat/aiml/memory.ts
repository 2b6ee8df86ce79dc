import { CHAT_LIMITS, LimitReached } from "./limits.js";
import type { Category } from "./template.js";
import { cut, phraseKey, tidy } from "./text.js";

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

/** The key of a button's label, and what the personality hears when the player says that. */
export type Button = readonly [key: string, postback: string];

const LABEL = /\[([^[\]]*)\]/g;

export const postbackFor = (line: string, buttons?: readonly Button[]) =>
  buttons && new Map(buttons).get(phraseKey(line));

/** The buttons of one reply. A reply is a line of text, so each stands in it as its label in square brackets. */
export class Buttons {
  private readonly postbacks = new Map<string, string>();

  /** Returns its text. Buttons with one label and different postbacks are numbered. */
  add(label: string, postback: string): string {
    const kept = cut(postback, CHAT_LIMITS.input);
    const plain = label.replaceAll("[", "(").replaceAll("]", ")");
    let shown = plain;
    for (let count = 2; (this.postbacks.get(phraseKey(shown)) ?? kept) !== kept; count++) shown = `${plain} ${count}`;
    if (this.postbacks.set(phraseKey(shown), kept).size > CHAT_LIMITS.buttons) {
      throw new LimitReached(`it had more than ${CHAT_LIMITS.buttons} buttons`);
    }
    return ` [${shown}] `;
  }

  /** One that was made inside `<think>` is not there to be chosen. */
  shownIn(text: string): Button[] {
    if (this.postbacks.size === 0) return [];
    const shown = new Set(Array.from(text.matchAll(LABEL), ([, label]) => phraseKey(label!)));
    return [...this.postbacks].filter(([key]) => shown.has(key));
  }

  /** Buttons are not part of what was said, which `<that>` matches. */
  removeFrom(text: string): string {
    if (this.postbacks.size === 0) return text;
    return tidy(text.replace(LABEL, (all, label: string) => (this.postbacks.has(phraseKey(label)) ? "" : all)));
  }
}
