import type { Catalog, Change, FileSummary, OpenFile, Schemas } from "../../../server/protocol/editor.js";
import { get, messageOf, post } from "../api.js";
import type { Draft } from "../draft.js";
import { isSame } from "../json.js";
import { forgetDraft, keepDraft, keptDrafts } from "./kept-drafts.js";
import { type Changes, WorkingCopy } from "./working-copy.js";

/** All that the editor knows of the content folder. */
export class Workspace {
  /** Draws the page again. */
  onChange = () => {};
  /** Why a file could not be opened. */
  readonly failures = new Map<string, string>();
  /** Files whose changes would not survive a reload. */
  readonly unkept = new Set<string>();
  private readonly copies = new Map<string, WorkingCopy>();
  private readonly drafts = new Map<string, Draft>();
  private readonly loading = new Set<string>();
  /** A clean copy must not forget the changes that another tab keeps. */
  private readonly kept = new Set<string>();

  private constructor(
    public catalog: Catalog,
    readonly schemas: Schemas,
  ) {
    for (const { saved, changes } of keptDrafts()) this.adopt(saved, changes);
  }

  static async open(): Promise<Workspace> {
    return new Workspace(...(await Promise.all([get<Catalog>("/catalog"), get<Schemas>("/schemas")])));
  }

  get unsaved(): WorkingCopy[] {
    return [...this.copies.values()].filter(({ isDirty }) => isDirty);
  }

  /** Loads it if need be. */
  copyOf(file: string): WorkingCopy | undefined {
    if (!this.copies.has(file) && !this.failures.has(file) && this.has(file)) void this.load(file);
    return this.copies.get(file);
  }

  /** The same object until the file changes. There is none for AIML, or for text that does not parse. */
  draftOf = (file: string): Draft | undefined => {
    const copy = this.copyOf(file);
    if (copy?.value === undefined || copy.saved.kind === "aiml") return undefined;
    const { value, text, set, saved, preview } = copy;
    const { inherited, problems } = preview;
    if (!this.drafts.has(file))
      this.drafts.set(file, { file, kind: copy.saved.kind, id: saved.id, value, text, inherited, problems, set });
    return this.drafts.get(file);
  };

  /** Nothing is written until it is saved. */
  create(summary: FileSummary, changes: Changes): void {
    const value = changes.value && {};
    this.adopt({ ...summary, text: changes.text, version: "", value, inherited: {}, problems: [] }, changes);
  }

  close(file: string): void {
    this.copies.delete(file);
    this.drafts.delete(file);
    this.unkept.delete(file);
    forgetDraft(file);
    this.onChange();
  }

  /** One file may name another that is new, so it goes round for as long as any can be saved. Gives those refused. */
  async save(copies: WorkingCopy[]): Promise<WorkingCopy[]> {
    const waiting = copies.filter(({ isDirty, isSaving }) => isDirty && !isSaving);
    const refused: WorkingCopy[] = [];
    for (const copy of waiting.toSorted((one, other) => Number(other.isNew) - Number(one.isNew)))
      if (!(await copy.save())) refused.push(copy);
    if (refused.length > 0 && refused.length < waiting.length) return this.save(refused);
    await this.refresh();
    for (const copy of refused) if (!copy.isNew && !this.has(copy.saved.file)) copy.startAnew();
    return refused;
  }

  /** Renames, duplicates, deletes or undoes. */
  async perform(route: string, body: object): Promise<Change> {
    const change = await post<Change>(route, body);
    await this.refresh();
    for (const file of change.files) if (!this.copies.get(file)?.isDirty) this.close(file);
    return change;
  }

  /** Takes up files that have come and gone. If the server is away, the old list serves. */
  async refresh(): Promise<void> {
    const catalog = await get<Catalog>("/catalog").catch(() => this.catalog);
    if (!isSame(catalog, this.catalog)) this.catalog = catalog;
    this.failures.clear();
    this.onChange();
  }

  /** Reads a file, or reads it again. One with unsaved changes is only checked again. */
  async load(file: string): Promise<void> {
    if (this.copies.get(file)?.isDirty) return this.copies.get(file)!.check();
    if (this.loading.has(file)) return;
    this.loading.add(file);
    const before = this.copies.get(file)?.saved;
    const saved = await get<OpenFile>("/file", { file }).catch(messageOf);
    this.loading.delete(file);
    const copy = this.copies.get(file);
    if (copy?.isDirty || (copy && copy.saved !== before)) return;
    if (typeof saved === "string") {
      this.failures.set(file, saved);
      this.copies.delete(file);
      this.onChange();
    } else if (!copy) this.adopt(saved);
    else if (!isSame(saved, copy.saved)) copy.rebase(saved);
  }

  private has = (file: string) => this.catalog.files.some((each) => each.file === file);

  private adopt(saved: OpenFile, changes?: Changes): void {
    const copy = new WorkingCopy(saved, this.changed, changes);
    this.failures.delete(saved.file);
    this.copies.set(saved.file, copy);
    this.changed(copy);
  }

  private changed = (copy: WorkingCopy): void => {
    const { file } = copy.saved;
    if (this.copies.get(file) !== copy) return;
    this.drafts.delete(file);
    this.unkept.delete(file);
    if (copy.isDirty) (keepDraft(copy) ? this.kept : this.unkept).add(file);
    else if (this.kept.delete(file)) forgetDraft(file);
    this.onChange();
  };
}
