import { useEffect, useErrorBoundary } from "preact/hooks";
import type { FileProblem, KeyPath } from "../../../server/protocol/editor.js";
import { messageOf } from "../api.js";
import { Failure } from "../controls/failure.js";
import { readNumber } from "../controls/read-number.js";
import type { ViewProps } from "../draft.js";
import { focusField } from "../forms/context.js";
import { FormView } from "../forms/form-view.js";
import { unreadTextAt } from "../forms/schema.js";
import { ScriptsView, scriptsKeyOf } from "../scripts/scripts-view.js";
import { type Address, linkTo } from "../shell/address.js";
import type { Tab } from "../views.js";
import { Conflict } from "./conflict.js";
import { FileHeader, FileOperations } from "./file-header.js";
import { focusLine, TextView } from "./text-view.js";
import type { WorkingCopy } from "./working-copy.js";
import type { Workspace } from "./workspace.js";

const MAX_PROBLEMS = 50;

interface Props {
  workspace: Workspace;
  copy: WorkingCopy;
  tabs: Tab[];
  tab: string | undefined;
  /** The field to move to. */
  wanted: KeyPath | undefined;
  open: ViewProps["open"];
  go(address: Address): void;
  onSave(): void;
  /** Goes on with the save that a conflict stopped. */
  onMerged(): void;
}

/** A picture that cannot draw a half-made value must not take the Save button with it. */
function Picture({ tab: { View }, ...view }: ViewProps & { tab: Tab }) {
  const [error, retry] = useErrorBoundary();
  useEffect(retry, [view.draft.value]);
  return error ? <Failure text={`This cannot be drawn: ${messageOf(error)}`} /> : <View {...view} />;
}

export function FilePage({ workspace, copy, tabs, tab, wanted, open, go, onSave, onMerged }: Props) {
  const { file, kind } = copy.saved;
  const { catalog, schemas, draftOf } = workspace;
  const draft = draftOf(file);
  const extras = tabs.filter((each) => draft && each.appliesTo(draft));
  const forms = kind === "aiml" ? [] : draft && scriptsKeyOf({ schemas, draft }) ? ["Form", "Scripts"] : ["Form"];
  const titles = [...forms, ...extras.map(({ title }) => title), "Text"];
  const current = titles.find((title) => title === tab) ?? titles[0];
  const extra = extras.find(({ title }) => title === current);
  const { problems } = copy.preview;
  const common = { workspace, copy, onGone: () => go({}) };
  useEffect(() => wanted && focusField(wanted), [wanted]);

  function show(problem: FileProblem): void {
    if (problem.file !== file) open(problem.file);
    else if (current === "Scripts" && draft && problem.path?.[0] === scriptsKeyOf({ schemas, draft }))
      focusField(problem.path!);
    else if (current !== "Text" && problem.path?.length && draft) open(file, [...problem.path]);
    else {
      go({ file, tab: "Text" });
      focusLine(problem);
    }
  }

  /** The checker sees only what stands in for a number that could not be read. */
  function wordingOf({ path, message }: FileProblem): string {
    const typed = path && unreadTextAt(draft?.value, path);
    return typeof typed === "string" ? `Cannot read “${typed}”. ${readNumber(typed).problem}` : message;
  }

  function body() {
    if (current === "Text") return <TextView copy={copy} />;
    if (!draft)
      return <p class="empty">The text has a mistake that keeps it from being read. Put it right under Text.</p>;
    if (extra) return <Picture key={current} tab={extra} {...{ draft, catalog, draftOf, open }} />;
    const View = current === "Scripts" ? ScriptsView : FormView;
    return <View {...{ draft, catalog, draftOf, open, schemas }} />;
  }

  if (copy.conflict) return <Conflict copy={copy} onSave={onMerged} />;
  return (
    <>
      <header class="file-header">
        <FileHeader {...common} onSave={onSave} />
        <div class="row">
          <nav class="file-tabs grow" aria-label="Views">
            {titles.map((title) => (
              <a key={title} href={linkTo({ file, tab: title })} aria-current={title === current && "page"}>
                {title}
              </a>
            ))}
          </nav>
          <FileOperations {...common} open={open} />
        </div>
      </header>
      <div class="file-body" inert={current !== "Text" && copy.behind === "form"} aria-busy={copy.isChecking}>
        {body()}
      </div>
      {(copy.failure || problems.length > 0) && (
        <footer class="file-problems">
          <Failure text={copy.failure} />
          {problems.slice(0, MAX_PROBLEMS).map((problem, index) => (
            <button key={index} type="button" class="quiet" onClick={() => show(problem)}>
              <span class={`badge ${problem.severity}`}>{problem.severity}</span>
              <span class="grow">{wordingOf(problem)}</span>
              <span class="small">
                {problem.file === file ? `line ${problem.line}` : `${problem.file}:${problem.line}`}
              </span>
            </button>
          ))}
        </footer>
      )}
    </>
  );
}
