import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { FileSummary, KeyPath, Use } from "../../../server/protocol/editor.js";
import { get } from "../api.js";
import { Failure } from "../controls/failure.js";
import { Modal } from "../controls/modal.js";
import { blank, type Schema } from "../forms/schema.js";
import { asObject } from "../json.js";
import { useAttempt, useReply } from "../shell/hooks.js";
import { counted, KINDS, spaced } from "../wording.js";
import type { Workspace } from "./workspace.js";

const MAX_USES_SHOWN = 100;
const CREATABLE = Object.entries(KINDS).filter(([kind]) => kind !== "world");
const FIRST_AIML = `<?xml version="1.0" encoding="UTF-8"?>
<aiml>
  <category>
    <pattern>HELLO</pattern>
    <template>Well met.</template>
  </category>
</aiml>
`;

interface Props {
  workspace: Workspace;
  open(file: string, path?: KeyPath): void;
  onClose(): void;
}

type AskProps = { title: string; verb: string; onClose(): void; children: ComponentChildren };

/** Stays open, and says why, if `act` is refused. It is given the id that was typed, if one was asked for. */
export function Ask({ title, verb, onClose, act, children }: AskProps & { act(id: string): Promise<void> }) {
  const { attempt, isBusy, failure } = useAttempt();
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const id = `${new FormData(event.target as HTMLFormElement).get("id")}`.trim().replace(/\s+/g, "_");
    void attempt(() => act(id).then(onClose));
  }
  return (
    <Modal title={title} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        {children}
        <Failure text={failure} />
        <div class="row modal-buttons">
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button
            type="submit"
            class={["Delete", "Discard"].includes(verb) ? "danger" : "primary"}
            aria-disabled={isBusy}
          >
            {verb}
          </button>
        </div>
      </form>
    </Modal>
  );
}

const IdField = ({ start = "" }: { start?: string }) => (
  <label class="labelled">
    Id
    <input
      name="id"
      defaultValue={start}
      required
      pattern="[\p{L}\p{N}][\p{L}\p{N}_ \-]*"
      autocomplete="off"
      autofocus
    />
    <span class="muted small">Its file's name, by which other files name it. Letters, digits, _ and -.</span>
  </label>
);

export function NewFile({ workspace, kind: listed, open, onClose }: Props & { kind: string }) {
  const [kind, setKind] = useState((CREATABLE.find(([each]) => each === listed)?.[0] ?? "npc") as FileSummary["kind"]);

  async function create(id: string): Promise<void> {
    if (kind === "zone") return open((await workspace.perform("/create-zone", { id })).files[0]!);
    if (workspace.catalog.files.some((other) => other.kind === kind && other.id === id))
      throw new Error(`The id "${id}" is taken. Choose another.`);
    const file = kind === "aiml" ? `${KINDS.personality.folder}/${id}.aiml` : `${KINDS[kind].folder}/${id}.lpml`;
    if (kind === "aiml") workspace.create({ file, kind, id }, { text: FIRST_AIML });
    else {
      const start = asObject(blank(workspace.schemas.files[kind] as Schema));
      const value = "name" in start ? { ...start, name: id.replaceAll("_", " ") } : start;
      workspace.create({ file, kind, id }, { text: "{\n}\n", value });
    }
    open(file);
  }

  return (
    <Ask title="New file" verb="Create" act={create} onClose={onClose}>
      <label class="labelled">
        Kind
        <select value={kind} onChange={({ currentTarget }) => setKind(currentTarget.value as typeof kind)}>
          {CREATABLE.map(([value, { one }]) => (
            <option key={value} value={value}>
              {one}
            </option>
          ))}
        </select>
      </label>
      {kind === "aiml" && (
        <p class="muted small">What a personality says in chat. Give it that personality's id, or a new one.</p>
      )}
      <IdField />
    </Ask>
  );
}

export function SaveTogether({ files, onSave, onClose }: { files: string[]; onSave(): void; onClose(): void }) {
  return (
    <Ask title="Save these together?" verb="Save together" act={async () => onSave()} onClose={onClose}>
      <p>Your change needs other files that you have not saved, so nothing has been written yet.</p>
      <ul class="scrolls">
        {files.map((file) => (
          <li key={file}>{file}</li>
        ))}
      </ul>
    </Ask>
  );
}

function UsedBy({ summary: { file }, open, onClose }: Props & { summary: FileSummary }) {
  const { reply: uses, failure } = useReply(() => get<Use[]>("/uses", { file }), [file]);
  if (!uses) return failure ? <Failure text={failure} /> : <p class="muted">Looking for its uses…</p>;
  if (uses.length === 0) return <p class="notice good">Nothing uses it.</p>;
  function show(use: Use): void {
    onClose();
    open(use.file, use.path);
  }
  return (
    <section class="choices" aria-label="Used by">
      <h3>Used in {counted(uses.length, "place")}</h3>
      {uses.slice(0, MAX_USES_SHOWN).map((use, index) => (
        <button key={index} type="button" onClick={() => show(use)}>
          <b>{use.file}</b>
          <span class="grow muted small">
            {use.path.map((step) => (typeof step === "number" ? step + 1 : spaced(step))).join(" › ")}
          </span>
          <span class="badge">line {use.line}</span>
        </button>
      ))}
    </section>
  );
}

export const OPERATIONS = ["Used by", "Duplicate", "Rename", "Delete"] as const;
export type Operation = (typeof OPERATIONS)[number];

export function FileDialog({
  operation,
  ...props
}: Props & { operation: Operation; summary: FileSummary; onGone(): void }) {
  const { workspace, summary, open, onClose, onGone } = props;
  const { file, id } = summary;
  const ask = { title: `${operation} ${id}`, verb: operation, onClose };
  const copyTo = (route: string) => async (id: string) =>
    open((await workspace.perform(route, { file, id })).files[0]!);
  if (operation === "Used by")
    return (
      <Modal title={`What uses ${id}`} onClose={onClose}>
        <UsedBy {...props} />
      </Modal>
    );
  if (operation === "Delete")
    return (
      <Ask {...ask} act={() => workspace.perform("/delete", { file }).then(onGone)}>
        <p>A file can be deleted once nothing needs it. History can bring it back.</p>
        <UsedBy {...props} />
      </Ask>
    );
  const isRename = operation === "Rename";
  return (
    <Ask {...ask} act={copyTo(isRename ? "/rename" : "/duplicate")}>
      <IdField start={isRename ? id : `${id}_2`} />
      {isRename && <p>Every file that names it changes too.</p>}
      {isRename && <UsedBy {...props} />}
    </Ask>
  );
}
