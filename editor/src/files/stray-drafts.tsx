import { useState } from "preact/hooks";
import { Failure } from "../controls/failure.js";
import { Modal } from "../controls/modal.js";
import { useAttempt } from "../shell/hooks.js";
import { brief } from "../wording.js";
import { Ask } from "./file-dialogs.js";
import type { StrayDraft } from "./kept-drafts.js";
import type { Workspace } from "./workspace.js";

interface Props {
  workspace: Workspace;
  open(file: string): void;
  onClose(): void;
}

/** Unsaved changes that may be of another world. Only the builder can tell, so they wait here until asked for. */
export function StrayDrafts({ workspace, open, onClose }: Props) {
  const { attempt, failure } = useAttempt();
  const [doomed, setDoomed] = useState<StrayDraft>();

  async function bring(stray: StrayDraft): Promise<void> {
    workspace.claim(stray);
    onClose();
    open(stray.saved.file);
  }

  if (doomed)
    return (
      <Ask
        title={`Discard the draft of ${doomed.saved.id}?`}
        verb="Discard"
        act={async () => workspace.dropStray(doomed)}
        onClose={() => setDoomed(undefined)}
      >
        <p>Its changes were never saved, so they cannot be brought back.</p>
      </Ask>
    );
  return (
    <Modal title="Other drafts" onClose={onClose}>
      <p class="muted">
        This browser has unsaved changes that may belong to another world. Save all leaves them alone. Bring in only
        those that you made for this one.
      </p>
      <Failure text={failure} />
      <div class="strays stack scrolls">
        {workspace.strays.map((stray) => (
          <section key={stray.key} class="card stack" aria-label={stray.saved.file}>
            <div class="row">
              <b class="grow">{stray.saved.file}</b>
              <button type="button" onClick={() => setDoomed(stray)}>
                Discard
              </button>
              <button type="button" onClick={() => attempt(() => bring(stray))}>
                Bring in
              </button>
            </div>
            <details>
              <summary class="muted small">
                {stray.owner ? `Made for a world in the folder “${stray.owner.world}”` : "Its world is not known"}
              </summary>
              <pre>{stray.changes.value === undefined ? stray.changes.text : brief(stray.changes.value)}</pre>
            </details>
          </section>
        ))}
        {workspace.strays.length === 0 && <p class="empty">None is left.</p>}
      </div>
    </Modal>
  );
}
