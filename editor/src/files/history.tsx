import { useState } from "preact/hooks";
import type { Change } from "../../../server/protocol/editor.js";
import { get } from "../api.js";
import { Failure } from "../controls/failure.js";
import { linkTo } from "../shell/address.js";
import { useAttempt, useReply } from "../shell/hooks.js";
import type { Workspace } from "./workspace.js";

const MAX_FILES_SHOWN = 3;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function History({ workspace }: { workspace: Workspace }) {
  const [latest, setLatest] = useState<Change>();
  const { reply: changes, failure } = useReply(() => get<Change[]>("/history"), [latest]);
  const undoing = useAttempt();
  const existing = new Set(workspace.catalog.files.map(({ file }) => file));
  const undo = (change: string) => undoing.attempt(() => workspace.perform("/undo", { change }).then(setLatest));
  return (
    <div class="plain-page wide stack">
      <h1>History</h1>
      <p class="muted">What builders have saved in the editor, the latest first. An undo can be undone too.</p>
      <Failure text={failure ?? undoing.failure} />
      {changes?.length === 0 && <p class="card empty">Nothing has been saved yet.</p>}
      {changes?.length ? (
        <table class="card table history">
          <thead>
            <tr>
              {["Change", "Files", "By", "When"].map((title) => (
                <th key={title}>{title}</th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {changes.map(({ change, summary, files, by, time, isUndone }) => (
              <tr key={change}>
                <td>{summary}</td>
                <td class="small">
                  {files.slice(0, MAX_FILES_SHOWN).map((file) => (
                    <div key={file}>{existing.has(file) ? <a href={linkTo({ file })}>{file}</a> : file}</div>
                  ))}
                  {files.length > MAX_FILES_SHOWN && `and ${files.length - MAX_FILES_SHOWN} more`}
                </td>
                <td>{by}</td>
                <td class="muted">{WHEN.format(time)}</td>
                <td>
                  {isUndone ? (
                    <span class="badge">Undone</span>
                  ) : (
                    <button type="button" aria-label={`Undo: ${summary}`} onClick={() => undo(change)}>
                      Undo
                    </button>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      ) : null}
    </div>
  );
}
