import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import type { KeyPath } from "../../../server/protocol/editor.js";
import { Picker } from "../controls/picker.js";
import { SaveTogether } from "../files/file-dialogs.js";
import { FileList } from "../files/file-list.js";
import { FilePage } from "../files/file-page.js";
import { History } from "../files/history.js";
import { StrayDrafts } from "../files/stray-drafts.js";
import type { WorkingCopy } from "../files/working-copy.js";
import type { Workspace } from "../files/workspace.js";
import { focusField } from "../forms/context.js";
import * as live from "../live/index.js";
import * as pictures from "../pictures/index.js";
import { KINDS } from "../wording.js";
import { useAddress } from "./address.js";
import { HeldBack } from "./held-back.js";
import { useEvent } from "./hooks.js";
import { TopBar } from "./top-bar.js";
import { Welcome } from "./welcome.js";

const SCREENS = [...pictures.screens, ...live.screens];
const TABS = [...pictures.tabs, ...live.tabs];
const HISTORY = "History";

const isTyping = ({ target }: Event) => target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;

export function App({ workspace }: { workspace: Workspace }) {
  const [, setDrawings] = useState(0);
  workspace.onChange = () => setDrawings((count) => count + 1);
  const [{ file, tab, screen: screenTitle }, go] = useAddress();
  const [wanted, setWanted] = useState<{ file: string; path: KeyPath }>();
  const [isFinding, setFinding] = useState(false);
  const [isShowingStrays, setShowingStrays] = useState(false);
  const [together, setTogether] = useState<WorkingCopy[]>();
  const lastSave = useRef<WorkingCopy[]>([]);
  const { catalog, draftOf } = workspace;
  const screen = SCREENS.find(({ title }) => title === screenTitle);
  const copy = file ? workspace.copyOf(file) : undefined;

  const open = useCallback((file: string, path?: KeyPath) => {
    setWanted(path && { file, path });
    go({ file });
  }, []);

  async function save(copies: WorkingCopy[]): Promise<void> {
    lastSave.current = copies;
    const { atFault: refused, needs } = (await workspace.save(copies)) ?? {};
    if (needs) return setTogether([...copies, ...needs]);
    const error = refused?.preview.problems.find(({ severity, path }) => severity === "error" && path);
    if (refused && refused !== copy) open(refused.saved.file, error?.path);
    else if (error) focusField(error.path!);
  }

  useEvent<KeyboardEvent>(window, "keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    const shortcuts: Record<string, (() => void) | undefined> = {
      s: () => save(copy && !event.shiftKey ? [copy] : workspace.unsaved),
      k: () => setFinding(true),
      p: () => setFinding(true),
      z: isTyping(event) ? undefined : event.shiftKey ? copy?.redo : copy?.undo,
    };
    const shortcut = shortcuts[event.key.toLowerCase()];
    if (!shortcut) return;
    event.preventDefault();
    shortcut();
  });
  useEvent(window, "storage", () => workspace.followOtherTabs());
  // A page that was left for another hears nothing until Back returns to it.
  useEvent(window, "pageshow", () => workspace.followOtherTabs());
  // The builder may have been in a text editor or in Tiled.
  useEvent(window, "focus", () => Promise.all([workspace.refresh(), file && workspace.load(file)]));
  useEffect(() => {
    if (file) void workspace.load(file);
    document.title = `${file ?? screenTitle ?? "Files"} · Populace editor`;
  }, [file, screenTitle]);

  const files = () =>
    catalog.files.map(({ file, id, name, kind }) => ({ value: file, label: id, hint: name, badge: KINDS[kind].one }));
  const isOnFiles = !screen && screenTitle !== HISTORY;
  return (
    <div class="shell">
      <TopBar
        screens={[...SCREENS.map(({ title }) => title), HISTORY]}
        current={isOnFiles ? undefined : screenTitle}
        file={file}
        builder={workspace.owner.builder}
        strays={workspace.strays.length}
        onStrays={() => setShowingStrays(true)}
        unsaved={workspace.unsaved.length}
        onFind={() => setFinding(true)}
        onSaveAll={() => save(workspace.unsaved)}
      />
      {catalog.heldBack && <HeldBack errors={catalog.heldBack} refresh={() => workspace.refresh()} />}
      {isOnFiles && <FileList workspace={workspace} current={file} open={open} />}
      <main class={isOnFiles ? "shell-file" : "shell-screen"}>
        {screen && <screen.View catalog={catalog} draftOf={draftOf} open={open} />}
        {screenTitle === HISTORY && <History workspace={workspace} />}
        {isOnFiles && copy && (
          <FilePage
            key={file}
            {...{ workspace, copy, open, go, tab }}
            tabs={TABS}
            wanted={wanted?.file === file ? wanted?.path : undefined}
            onSave={() => save([copy])}
            onMerged={() => save(lastSave.current.includes(copy) ? lastSave.current : [copy])}
          />
        )}
        {isOnFiles && file && !copy && <p class="empty">{workspace.failures.get(file) ?? "Opening…"}</p>}
        {isOnFiles && !file && <Welcome workspace={workspace} />}
      </main>
      {isFinding && <Picker title="Open a file" choices={files} onPick={open} onClose={() => setFinding(false)} />}
      {isShowingStrays && <StrayDrafts {...{ workspace, open }} onClose={() => setShowingStrays(false)} />}
      {together && (
        <SaveTogether
          files={together.map(({ saved }) => saved.file)}
          onSave={() => save(together)}
          onClose={() => setTogether(undefined)}
        />
      )}
    </div>
  );
}
