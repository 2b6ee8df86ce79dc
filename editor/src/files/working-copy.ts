import type { Edit, EditRefused, Json, KeyPath, OpenFile, Preview } from "../../../server/protocol/editor.js";
import { messageOf, post, Refused } from "../api.js";
import { isSame, withValue } from "../json.js";

const PREVIEW_DELAY_MS = 250;
const MAX_UNDOS = 200;

/** The text as it was last read or typed, and what a form has made of it since. */
export type Changes = Pick<Edit, "text" | "value">;

/** An open file and its unsaved changes. A new file has an empty `version`. */
export class WorkingCopy {
  /** The server's view of the changes. It lags behind them while `isChecking`. */
  preview: Preview;
  isChecking = false;
  isSaving = false;
  /** Why the last check or save did not work. */
  failure: string | undefined;
  conflict: EditRefused["conflict"];
  readonly undos: Changes[] = [];
  readonly redos: Changes[] = [];
  private lastTyped: string | undefined;
  /** Counts checks, so that only the latest is heeded. */
  private checks = 0;
  private timer: number | undefined;

  constructor(
    public saved: OpenFile,
    private readonly onChange: (copy: WorkingCopy) => void,
    /** The other files that have unsaved changes. */
    private readonly others: () => Edit[],
    public changes: Changes = { text: saved.text },
  ) {
    this.preview = saved;
    if (this.isDirty) this.checkSoon();
  }

  get isNew(): boolean {
    return this.saved.version === "";
  }

  get isDirty(): boolean {
    const { text, value = this.saved.value } = this.changes;
    return this.isNew || text !== this.saved.text || !isSame(value, this.saved.value);
  }

  get value(): Json | undefined {
    return this.changes.value ?? this.preview.value;
  }

  get text(): string {
    return this.changes.value === undefined ? this.changes.text : this.preview.text;
  }

  /** Editing a view that is behind would write over what was done in the other. */
  get behind(): "form" | "text" | undefined {
    if (this.changes.value !== undefined) return this.isChecking ? "text" : undefined;
    return this.changes.text === this.preview.text ? undefined : "form";
  }

  set = (path: KeyPath, value: Json | undefined): void => {
    if (this.behind === "form") return;
    const isTyped = typeof value === "string" || typeof value === "number";
    const changes = { text: this.changes.text, value: withValue(this.value, path, value) };
    this.change(changes, isTyped ? JSON.stringify(path) : undefined);
  };

  setText = (text: string) => this.change({ text }, "text");
  discard = () => this.change({ text: this.saved.text });
  undo = () => this.travel(this.undos, this.redos);
  redo = () => this.travel(this.redos, this.undos);

  /** Takes up what another tab has made of the file. Undo brings back what this one had. */
  follow(saved: OpenFile, changes: Changes): void {
    if (saved.version !== this.saved.version) this.rebase(saved, changes);
    else {
      this.saved = saved;
      this.change(changes, "another tab");
    }
  }

  putOffConflict = (): void => {
    this.conflict = undefined;
    this.onChange(this);
  };

  /** Starts again from the file as it is on the server. */
  rebase(saved: OpenFile, changes: Changes = { text: saved.text }): void {
    // Undoing past someone else's edit would take it out unseen.
    if (saved.text !== this.preview.text) this.undos.length = this.redos.length = 0;
    this.saved = this.preview = saved;
    this.conflict = this.lastTyped = undefined;
    this.show(changes);
  }

  /** What was typed while `sent` was being written stays, as a change to the saved file. */
  accept(saved: OpenFile, sent: Changes): void {
    this.preview = saved;
    this.rebase(saved, this.changes === sent ? undefined : this.changes);
  }

  /** Shows why a save was refused. */
  async reject(error: unknown): Promise<void> {
    await this.check();
    const reply = error instanceof Refused ? error.reply : undefined;
    if (reply?.needs) return;
    if (reply?.isGone) this.saved = { ...this.saved, version: "" };
    if (reply?.conflict) this.conflict = reply.conflict;
    else this.failure = reply?.problems ? reply.message : `Not saved. ${messageOf(error)}`;
    if (reply?.problems) this.preview = { ...this.preview, problems: reply.problems };
    this.onChange(this);
  }

  /** Asks the server what the changes come to. */
  async check(): Promise<void> {
    clearTimeout(this.timer);
    const [sent, count] = [this.changes, ++this.checks];
    const reply = await post<Preview>("/preview", { ...this.edit(), drafts: this.others() }).catch(messageOf);
    if (this.changes !== sent || this.checks !== count) return;
    this.failure = typeof reply === "string" ? reply : undefined;
    if (typeof reply !== "string") [this.preview, this.isChecking] = [reply, false];
    this.onChange(this);
  }

  edit(): Edit {
    const { file, version, text } = this.saved;
    return {
      file,
      version: version || undefined,
      base: text === this.changes.text ? undefined : text,
      ...this.changes,
    };
  }

  /** A run of keystrokes in one field is one step to undo. */
  private change(changes: Changes, typedIn?: string): void {
    if (typedIn === undefined || typedIn !== this.lastTyped) this.undos.push(this.changes);
    if (this.undos.length > MAX_UNDOS) this.undos.shift();
    this.lastTyped = typedIn;
    this.redos.length = 0;
    this.show(changes);
  }

  private travel(from: Changes[], to: Changes[]): void {
    if (from.length === 0) return;
    to.push(this.changes);
    this.lastTyped = undefined;
    this.show(from.pop()!);
  }

  private show(changes: Changes): void {
    clearTimeout(this.timer);
    this.changes = changes;
    this.failure = undefined;
    if (this.isDirty) this.checkSoon();
    else [this.preview, this.isChecking] = [this.saved, false];
    this.onChange(this);
  }

  private checkSoon(): void {
    this.isChecking = true;
    this.timer = window.setTimeout(() => this.check(), PREVIEW_DELAY_MS);
  }
}
