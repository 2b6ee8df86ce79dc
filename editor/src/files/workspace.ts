import type { Catalog, Change, DraftOwner, FileSummary, OpenFile, Schemas } from "../../../server/protocol/editor.js";
import { fetchOwner, get, messageOf, post, Refused } from "../api.js";
import type { Draft } from "../draft.js";
import { isSame } from "../json.js";
import { namesIn, withNames } from "./drafted-catalog.js";
import { KeptDrafts, type StrayDraft } from "./kept-drafts.js";
import { type Changes, WorkingCopy } from "./working-copy.js";

/** Why nothing of a save was written. */
interface NotSaved {
  /** It shows the reason. */
  atFault: WorkingCopy;
  /** Other unsaved files that would have to be saved with it. */
  needs?: WorkingCopy[];
}

/** All that the editor knows of the content folder. */
export class Workspace {
  /** By owner. One outlasts a sign-in, as it may hold changes that the browser had no room for. */
  private static readonly opened = new Map<string, Workspace>();
  /** Draws the page again. */
  onChange = () => {};
  /** Why a file could not be opened. */
  readonly failures = new Map<string, string>();
  strays: StrayDraft[] = [];
  /** Files whose changes would not survive a reload. */
  private readonly unkept = new Set<string>();
  private readonly copies = new Map<string, WorkingCopy>();
  private readonly drafts = new Map<string, Draft>();
  private readonly loading = new Set<string>();
  private readonly kept: KeptDrafts;
  private drafted?: { from: Catalog; names: string; catalog: Catalog };

  private constructor(
    readonly owner: DraftOwner,
    private savedCatalog: Catalog,
    public schemas: Schemas,
  ) {
    this.kept = new KeptDrafts(owner);
    window.addEventListener("beforeunload", (event) => this.unkept.size > 0 && event.preventDefault());
  }

  static async open(): Promise<Workspace> {
    const owner = await fetchOwner();
    const [savedCatalog, schemas] = await Promise.all([get<Catalog>("/catalog"), get<Schemas>("/schemas")]);
    const workspace = Workspace.opened.get(owner.id) ?? new Workspace(owner, savedCatalog, schemas);
    Workspace.opened.set(owner.id, Object.assign(workspace, { savedCatalog, schemas }));
    workspace.followOtherTabs();
    return workspace;
  }

  /** With the names that unsaved files add. It is the same object until a name changes. */
  get catalog(): Catalog {
    const [from, added] = [this.savedCatalog, namesIn(this.unsaved)];
    const names = JSON.stringify(added);
    if (this.drafted?.from !== from || this.drafted.names !== names)
      this.drafted = { from, names, catalog: withNames(from, added) };
    return this.drafted.catalog;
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
    const others = () => this.besides(copy).map((other) => ({ file: other.saved.file, text: other.text }));
    if (!this.drafts.has(file))
      this.drafts.set(file, {
        file,
        kind: copy.saved.kind,
        id: saved.id,
        value,
        savedValue: saved.value,
        text,
        inherited,
        problems,
        set,
        others,
      });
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
    this.kept.forget(file);
    this.onChange();
  }

  /** Every tab shows the same draft of a file, so none can save or discard one that it has not shown. */
  followOtherTabs(): void {
    for (const [file, draft] of this.kept.news()) {
      const copy = this.copies.get(file);
      if (this.unkept.has(file)) continue;
      if (!draft) {
        this.close(file);
        void this.refresh().then(() => this.load(file));
      } else if (copy) copy.follow(draft.saved, draft.changes);
      else this.adopt(draft.saved, draft.changes);
    }
    this.strays = this.kept.strays();
    this.onChange();
  }

  /** Makes a stray draft an unsaved change of this world. */
  claim(stray: StrayDraft): void {
    const { saved, changes } = stray;
    if (this.copies.get(saved.file)?.isDirty)
      throw new Error(`You have unsaved changes to ${saved.file} here too. Save or discard them first.`);
    this.dropStray(stray);
    this.adopt(saved, changes);
  }

  dropStray({ key }: StrayDraft): void {
    localStorage.removeItem(key);
    this.followOtherTabs();
  }

  /** Writes them as one change, or writes nothing. */
  async save(wanted: WorkingCopy[]): Promise<NotSaved | undefined> {
    const copies = wanted.filter(({ isDirty }) => isDirty);
    if (copies.length === 0 || copies.some(({ isSaving }) => isSaving)) return undefined;
    const sent = copies.map(({ changes }) => changes);
    const [edits, drafts] = [copies, this.besides(...copies)].map((some) => some.map((copy) => copy.edit()));
    for (const copy of copies) copy.isSaving = true;
    this.onChange();
    try {
      const saved =
        edits!.length > 1
          ? await post<OpenFile[]>("/save-all", { edits, drafts })
          : [await post<OpenFile>("/save", { ...edits![0], drafts })];
      // First, or a new file would be in neither the catalog nor the drafts for a moment.
      await this.refresh();
      for (const [index, copy] of copies.entries()) copy.accept(saved[index]!, sent[index]!);
      return undefined;
    } catch (error) {
      const { file, needs } = error instanceof Refused ? error.reply : { file: undefined, needs: undefined };
      const atFault = copies.find(({ saved }) => saved.file === file) ?? copies[0]!;
      await Promise.all([atFault.reject(error), this.refresh()]);
      return { atFault, needs: needs?.flatMap((needed) => this.copies.get(needed) ?? []) };
    } finally {
      for (const copy of copies) copy.isSaving = false;
      this.onChange();
    }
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
    const catalog = await get<Catalog>("/catalog").catch(() => this.savedCatalog);
    if (!isSame(catalog, this.savedCatalog)) this.savedCatalog = catalog;
    if (!catalog.heldBack) for (const [file, { saved }] of this.copies) if (saved.isWaiting) void this.load(file);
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

  private has = (file: string) => this.savedCatalog.files.some((each) => each.file === file);

  private besides = (...copies: WorkingCopy[]) => this.unsaved.filter((copy) => !copies.includes(copy));

  private adopt(saved: OpenFile, changes?: Changes): void {
    const others = () => this.besides(copy).map((other) => other.edit());
    const copy: WorkingCopy = new WorkingCopy(saved, this.changed, others, changes);
    this.failures.delete(saved.file);
    this.copies.set(saved.file, copy);
    this.changed(copy);
  }

  private changed = (copy: WorkingCopy): void => {
    const { file } = copy.saved;
    if (this.copies.get(file) !== copy) return;
    this.drafts.delete(file);
    this.unkept.delete(file);
    if (!copy.isDirty) this.kept.forget(file);
    else if (!this.kept.keep(copy)) this.unkept.add(file);
    this.onChange();
  };
}
