import { useState } from "preact/hooks";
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
  const { theirs, regions } = copy.conflict!;
  const [chosen, setChosen] = useState<Record<number, Side>>({});
  const known = { base: new Set(linesOf(copy.saved.text)), theirs: new Set(linesOf(theirs.text)) };
  const clashes = regions.filter((region) => typeof region !== "string").length;
  const isSettled = Object.keys(chosen).length === clashes;

  function settle(): void {
    const parts = regions.map((region, index) => {
      if (typeof region === "string") return region;
      return { ...region, both: region.theirs + region.mine }[chosen[index]!];
    });
    copy.rebase(theirs, { text: parts.join("") });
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
        {regions.map((region, index) =>
          typeof region !== "string" ? (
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
                  {side !== "both" && <pre>{region[side] || "(removed)"}</pre>}
                </label>
              ))}
            </fieldset>
          ) : (
            <Settled key={index} lines={linesOf(region)} {...known} />
          ),
        )}
      </div>
    </div>
  );
}
