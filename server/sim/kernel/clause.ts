/** Conditions and actions in the words of scripts, held by a dialog, a quest or a chat. Only the scripts look inside. */
export interface Clause {
  readonly key: string;
}
