import { useState } from "preact/hooks";
import { IconButton } from "../controls/icon.js";
import type { ViewProps } from "../draft.js";
import { KINDS } from "../wording.js";
import { Ask, FileDialog, OPERATIONS, type Operation } from "./file-dialogs.js";
import type { WorkingCopy } from "./working-copy.js";
import type { Workspace } from "./workspace.js";

interface Props {
  workspace: Workspace;
  copy: WorkingCopy;
  open: ViewProps["open"];
  onSave(): void;
  onGone(): void;
}

export function FileHeader({ workspace, copy, onSave, onGone }: Omit<Props, "open">) {
  const { saved, isDirty, isNew, isSaving } = copy;
  const [isAsking, setAsking] = useState(false);
  const status = isSaving ? "Saving…" : isDirty ? "Unsaved" : saved.isWaiting ? "Not in the game yet" : "Saved";

  async function drop(): Promise<void> {
    onGone();
    workspace.close(saved.file);
  }

  return (
    <div class="row">
      <h1>{saved.id}</h1>
      <span class="kind-tag" data-kind={saved.kind}>
        {KINDS[saved.kind].one}
      </span>
      <span class="grow muted small file-name">{saved.file}</span>
      <span class={`badge ${status === "Saved" ? "good" : "warning"}`} role="status">
        {status}
      </span>
      <IconButton icon="undo" label="Undo" disabled={copy.undos.length === 0} onClick={copy.undo} />
      <IconButton icon="redo" label="Redo" disabled={copy.redos.length === 0} onClick={copy.redo} />
      <button type="button" disabled={!isDirty} onClick={isNew ? () => setAsking(true) : copy.discard}>
        Discard
      </button>
      <button type="button" class="primary" title="Ctrl S" aria-disabled={!isDirty} onClick={onSave}>
        Save
      </button>
      {isAsking && (
        <Ask title={`Discard ${saved.id}?`} verb="Discard" act={drop} onClose={() => setAsking(false)}>
          <p>This file was never saved, so it cannot be brought back.</p>
        </Ask>
      )}
    </div>
  );
}

export function FileOperations({ copy: { saved, isDirty, isNew }, ...props }: Omit<Props, "onSave">) {
  const [operation, setOperation] = useState<Operation>();
  if (isNew || saved.kind === "world") return null;
  return (
    <>
      {OPERATIONS.map((each) => {
        const mustWait = isDirty && each !== "Used by";
        const title = mustWait ? "Save or discard your changes first" : undefined;
        return (
          <button
            key={each}
            type="button"
            class="quiet"
            title={title}
            disabled={mustWait}
            onClick={() => setOperation(each)}
          >
            {each}
          </button>
        );
      })}
      {operation && (
        <FileDialog {...props} operation={operation} summary={saved} onClose={() => setOperation(undefined)} />
      )}
    </>
  );
}
