import type { Survey } from "../../loading/load-content.js";
import type { Change, Edit, OpenFile } from "../../protocol/editor.js";
import { Refused } from "../refusal.js";
import { textOf } from "./apply-value.js";
import { isSame, readBytes, readText, requireText, versionOf, withinLimit } from "./disk.js";
import type { Step } from "./history.js";
import { mergeEdits } from "./merge.js";
import { describeFile } from "./open-file.js";
import { identify } from "./paths.js";
import { requireUsablePath } from "./things.js";
import { NotWritten, type Workshop } from "./workshop.js";

const MAX_REMEMBERED_CHARACTERS = 16 * 2 ** 20;

/** Opening, previewing, saving and undoing. */
export class Saving {
  /** Texts that were opened, by version and oldest first, for merging edits that began from them. */
  private readonly opened = new Map<string, string>();
  private rememberedCharacters = 0;

  constructor(private readonly workshop: Workshop) {}

  open(file: string): OpenFile {
    identify(file);
    const { content, root } = this.workshop;
    const opened = describeFile(content, content.survey(), file, requireText(root, file));
    this.remember(opened);
    return opened;
  }

  preview(edit: Edit): OpenFile {
    const text = this.wantedText(edit);
    return this.describe(edit.file, text, this.workshop.rehearse([{ file: edit.file, after: Buffer.from(text) }]));
  }

  save(edit: Edit, by: string): OpenFile {
    const { workshop } = this;
    const { file } = edit;
    const text = this.wantedText(edit);
    const present = readText(workshop.root, file);
    if (present === text) return this.open(file);
    if (edit.version !== (present === undefined ? undefined : versionOf(present)))
      throw this.conflict(edit, text, present);
    if (present === undefined) requireUsablePath(workshop.content, file);
    const steps = [
      { file, before: present === undefined ? undefined : Buffer.from(present), after: Buffer.from(text) },
    ];
    const survey = workshop.rehearse(steps);
    if (workshop.errorsCausedBy(steps, survey).length > 0) {
      const { problems } = this.describe(file, text, survey);
      throw new NotWritten(422, { message: "There are errors, so nothing was saved.", problems });
    }
    workshop.commit(`${present === undefined ? "Created" : "Saved"} ${file}`, by, steps, survey);
    return this.open(file);
  }

  /** Later edits to other lines are kept. One to the same lines stops it. */
  undo(id: string, by: string): Change {
    const { workshop } = this;
    const found = workshop.history.find(id);
    if (!found) throw new Refused(404, "That change is not in the history.");
    const steps = found.steps.flatMap(({ file, before, after }): Step[] => {
      const present = readBytes(workshop.root, file);
      if (isSame(present, before)) return [];
      if (isSame(present, after)) return [{ file, before: present, after: before }];
      // As Latin-1, any bytes come through unchanged.
      const [base, ours, theirs] = [after, before, present].map((bytes) => bytes?.toString("latin1"));
      const merged = base && ours && theirs && mergeEdits(base, ours, theirs);
      if (!merged)
        throw new NotWritten(409, {
          message: `${file} has been changed since, so nothing was undone. Undo the later change first.`,
        });
      return merged === theirs ? [] : [{ file, before: present, after: Buffer.from(merged, "latin1") }];
    });
    if (steps.length === 0) throw new NotWritten(409, { message: "That has been undone already." });
    const restored = steps
      .filter(({ after }) => after)
      .sort((a, b) => Number(Boolean(a.before)) - Number(Boolean(b.before)));
    return workshop.commit(`Undid: ${found.change.summary}`, by, [...restored, ...steps.filter(({ after }) => !after)]);
  }

  private describe(file: string, text: string, survey: Survey): OpenFile {
    return describeFile(this.workshop.content, survey, file, text);
  }

  private wantedText(edit: Edit): string {
    withinLimit(edit.text);
    return withinLimit(textOf(this.workshop.content, edit));
  }

  private conflict({ file, version, text: began }: Edit, text: string, present: string | undefined): NotWritten {
    if (present === undefined) return new NotWritten(409, { message: `Someone else has renamed or deleted ${file}.` });
    const theirs = this.open(file);
    if (version === undefined) return new NotWritten(409, { message: `There is a file ${file} already.`, theirs });
    const base = versionOf(began) === version ? began : this.opened.get(version);
    const merged = base === undefined ? undefined : mergeEdits(base, text, present);
    return new NotWritten(409, { message: `Someone else has changed ${file} since you opened it.`, theirs, merged });
  }

  private remember({ version, text }: OpenFile): void {
    if (!this.opened.delete(version)) this.rememberedCharacters += text.length;
    this.opened.set(version, text);
    for (const [oldest, { length }] of this.opened) {
      if (this.rememberedCharacters <= MAX_REMEMBERED_CHARACTERS) break;
      this.opened.delete(oldest);
      this.rememberedCharacters -= length;
    }
  }
}
