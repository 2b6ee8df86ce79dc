import { diff3Merge } from "node-diff3";
import { useMemo, useState } from "preact/hooks";
import type { WorkingCopy } from "./working-copy.js";

const SIDES = { theirs: "Keep theirs", mine: "Keep mine", both: "Keep both" };
type Side = keyof typeof SIDES;

const linesOf = (text: string) => text.split(/(?<=\n)/);

/** Lines that both have agreed on, or that only one has changed. */
function Settled({ lines, base, theirs }: { lines: string[]; base: Set<string>; theirs: Set<string> }) {
  return (
    <pre>
      {lines.map((line, index) => (
        <div key={index} class={base.has(line) ? undefined : theirs.has(line) ? "theirs" : "mine"}>
          {line}
        </div>
      ))}
    </pre>
  );
}

/** Someone else saved the file first. It shows both edits in one text, and asks about the lines that both changed. */
export function Conflict({ copy, onSave }: { copy: WorkingCopy; onSave(): void }) {
  const { theirs, mine, merged } = copy.conflict!;
  const [base, their] = [linesOf(copy.saved.text), linesOf(theirs.text)];
  const regions = useMemo(() => diff3Merge(linesOf(merged ?? mine), merged ? their : base, their), [copy.conflict]);
  const [chosen, setChosen] = useState<Record<number, Side>>({});
  const known = { base: new Set(base), theirs: new Set(their) };
  const clashes = regions.filter(({ conflict }) => conflict).length;
  const isSettled = Object.keys(chosen).length === clashes;
  const versions = ({ a, b }: { a: string[]; b: string[] }) => ({ theirs: b, mine: a, both: [...b, ...a] });

  function settle(): void {
    const lines = regions.flatMap(({ ok, conflict }, index) => (conflict ? versions(conflict)[chosen[index]!] : ok));
    copy.rebase(theirs, { text: lines.join("") });
    onSave();
  }

  return (
    <div class="plain-page wide stack">
      <h1>Someone else changed {theirs.id}</h1>
      <p class="notice warning" role="alert">
        Nothing has been written yet.{" "}
        {clashes > 0
          ? "You both changed the same lines, so choose what to keep."
          : "Your edit and theirs fit together."}
      </p>
      <div class="row">
        <span class="badge theirs">Their lines</span>
        <span class="badge mine">Your lines</span>
        <span class="grow" />
        <button type="button" onClick={copy.putOffConflict}>
          Back to my edit
        </button>
        <button type="button" class="primary" disabled={!isSettled} onClick={settle}>
          Merge and save
        </button>
      </div>
      <div class="card conflict">
        {regions.map(({ ok = [], conflict }, index) =>
          conflict ? (
            <fieldset key={index} aria-label="Lines that you both changed">
              {(Object.keys(SIDES) as Side[]).map((side) => (
                <label key={side} class={side}>
                  <span class="row">
                    <input
                      type="radio"
                      name={`clash-${index}`}
                      onChange={() => setChosen({ ...chosen, [index]: side })}
                    />
                    {SIDES[side]}
                  </span>
                  {side !== "both" && <pre>{versions(conflict)[side].join("") || "(removed)"}</pre>}
                </label>
              ))}
            </fieldset>
          ) : (
            <Settled key={index} lines={ok} {...known} />
          ),
        )}
      </div>
    </div>
  );
}
