import { CHAT_LIMITS, LimitReached } from "./limits.js";
import { cut, phraseKey, tidy } from "./text.js";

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
