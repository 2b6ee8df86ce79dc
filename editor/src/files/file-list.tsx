import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { FileSummary } from "../../../server/protocol/editor.js";
import { get } from "../api.js";
import { Icon } from "../controls/icon.js";
import { useListBox } from "../controls/list-box.js";
import { linkTo } from "../shell/address.js";
import { KINDS, matcher } from "../wording.js";
import { NewFile } from "./file-dialogs.js";
import type { Workspace } from "./workspace.js";

const ROW_HEIGHT = 30;
/** Only these are in the page, however many files there are. */
const ROWS_DRAWN = 90;
const SEARCH_DELAY_MS = 250;
const ORDER = Object.keys(KINDS);

/** The files that have a text somewhere inside them. */
function useTextSearch(text: string): Set<string> | undefined {
  const [found, setFound] = useState<{ text: string; files: Set<string> }>();
  useEffect(() => {
    if (text.length < 2) return;
    const search = async () => {
      const files = await get<FileSummary[]>("/search", { text }).catch(() => []);
      setFound({ text, files: new Set(files.map(({ file }) => file)) });
    };
    const timer = setTimeout(search, SEARCH_DELAY_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return found?.text === text ? found.files : undefined;
}

export function FileList({
  workspace,
  current,
  open,
}: {
  workspace: Workspace;
  current?: string;
  open(file: string): void;
}) {
  const [search, setSearch] = useState("");
  const [kind, setKind] = useState("");
  const [first, setFirst] = useState(0);
  const [active, setActive] = useState(0);
  const [isCreating, setCreating] = useState(false);
  const scroller = useRef<HTMLDivElement>(null);
  const inText = useTextSearch(search.trim());
  const unsaved = new Set(workspace.unsaved.map(({ saved }) => saved.file));

  const sorted = useMemo(
    () =>
      workspace.catalog.files.toSorted(
        (one, other) => ORDER.indexOf(one.kind) - ORDER.indexOf(other.kind) || (one.id < other.id ? -1 : 1),
      ),
    [workspace.catalog],
  );
  const rows = useMemo(() => {
    const matches = matcher(search);
    const ofKind = sorted.filter((each) => !kind || each.kind === kind);
    const isNamed = ({ id, name }: FileSummary) => matches(id, name);
    return [...ofKind.filter(isNamed), ...ofKind.filter((each) => inText?.has(each.file) && !isNamed(each))];
  }, [sorted, search, kind, inText]);

  function reveal(index: number): void {
    const list = scroller.current!;
    const top = index * ROW_HEIGHT;
    setActive(index);
    if (top < list.scrollTop || top + ROW_HEIGHT > list.scrollTop + list.clientHeight)
      list.scrollTop = top - list.clientHeight / 2;
  }
  useLayoutEffect(() => reveal(0), [search, kind]);
  useLayoutEffect(
    () =>
      reveal(
        Math.max(
          0,
          rows.findIndex(({ file }) => file === current),
        ),
      ),
    [current],
  );

  const pick = () => rows[active] && open(rows[active].file);
  const box = useListBox("Files", { count: rows.length, active, move: reveal, pick });

  return (
    <aside class="file-list" aria-label="Files">
      <input
        {...box.search}
        aria-label="Search files"
        placeholder="Search names and text"
        onInput={({ currentTarget }) => setSearch(currentTarget.value)}
      />
      <div class="row">
        <select class="grow" aria-label="Kind of file" onChange={({ currentTarget }) => setKind(currentTarget.value)}>
          <option value="">Everything</option>
          {Object.entries(KINDS).map(([value, { many }]) => (
            <option key={value} value={value}>
              {many}
            </option>
          ))}
        </select>
        <button type="button" class="primary" onClick={() => setCreating(true)}>
          <Icon name="add" /> New
        </button>
      </div>
      <div
        ref={scroller}
        class="scrolls"
        tabIndex={-1}
        onScroll={({ currentTarget }) => setFirst(Math.max(0, Math.floor(currentTarget.scrollTop / ROW_HEIGHT) - 10))}
      >
        <div {...box.list} class="file-rows" style={{ height: `${rows.length * ROW_HEIGHT}px` }}>
          {rows.slice(first, first + ROWS_DRAWN).map(({ file, id, name, kind }, offset) => (
            <a
              key={file}
              {...box.option(first + offset)}
              href={linkTo({ file })}
              title={name ? `${name} (${file})` : file}
              aria-current={file === current}
              style={{ top: `${(first + offset) * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` }}
            >
              <span class="grow">{id}</span>
              {unsaved.has(file) && <span class="unsaved-dot" role="img" aria-label="unsaved" />}
              <span class="kind-tag" data-kind={kind}>
                {KINDS[kind].one}
              </span>
            </a>
          ))}
        </div>
        {rows.length === 0 && <p class="empty">Nothing matches.</p>}
      </div>
      {isCreating && <NewFile workspace={workspace} kind={kind} open={open} onClose={() => setCreating(false)} />}
    </aside>
  );
}
