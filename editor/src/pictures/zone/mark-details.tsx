import { asTyped, NumberInput, type Typed } from "../../controls/number-input.js";
import { childOf, withEntry } from "../../json.js";
import { Problems } from "../problems.js";
import { problemsUnder, textOf } from "../values.js";
import type { Board } from "./mark-layer.js";
import { isOneTile, type Mark, middleOf, titleOf } from "./marks.js";
import { spawnOf, type Tool } from "./tools.js";
import { setRange, writtenRange } from "./wander.js";

const Count = ({ label, value, set }: { label: string; value: Typed; set(value: Typed): void }) => (
  <div class="row wrapping">
    <span class="grow">{label}</span>
    <NumberInput aria-label={label} isWhole min={0} value={value} onValue={set} />
  </div>
);

interface DetailsProps {
  board: Board;
  mark: Mark;
  take(tool: Tool): void;
}

function SpawnDetails({ board: { draft, npcOf, open, figureOf }, mark, take }: DetailsProps) {
  const spawn = spawnOf(draft, mark);
  const { count = 1, patrol, at } = spawn;
  const { path, area } = mark;
  const [figure, npc] = [figureOf(mark), npcOf(mark)];
  const switchShape = () => {
    const { x, y } = middleOf(area);
    draft.set(
      path!,
      at === undefined ? withEntry(spawn, "area", "at", [x, y]) : withEntry(spawn, "at", "area", [x, y, 2, 2]),
    );
  };
  return (
    <>
      {path && <Count label="How many" value={asTyped(count)} set={(next) => draft.set([...path, "count"], next)} />}
      {figure?.hasRoutine && <p class="muted small">It has a routine, which says where it is.</p>}
      {npc && figure && !figure.hasRoutine && patrol === undefined && (
        <>
          <Count
            label="Wanders, in tiles"
            value={asTyped(writtenRange(npc)) ?? figure.maxTiles}
            set={(tiles) => setRange(npc, tiles)}
          />
          <p class="muted small">
            The wander area belongs to{" "}
            <button type="button" class="as-link" onClick={() => open(npc.file, ["randomMovement"])}>
              {npc.file}
            </button>
            , so a change applies wherever it is spawned.
          </p>
        </>
      )}
      {path && (
        <div class="row wrapping">
          <button type="button" onClick={() => take({ role: "stop", spawn: mark })}>
            Add patrol stops
          </button>
          <button type="button" onClick={switchShape}>
            {at === undefined ? "Put on one tile" : "Spread over an area"}
          </button>
        </div>
      )}
    </>
  );
}

export function MarkDetails(props: DetailsProps) {
  const { board, mark } = props;
  const { path, anchor, area } = mark;
  return (
    <section class="card stack" aria-label="Selected">
      <div>
        <h3>{titleOf(mark)}</h3>
        <p class="muted small">
          At {area.x}, {area.y}
          {!isOneTile(area) && `, ${area.width} × ${area.height} tiles`}
          {anchor && `, by the place "${anchor}"`}
          {anchor && mark.put && ". Moving it gives it tiles of its own."}
        </p>
      </div>
      {path ? (
        <Problems problems={problemsUnder(board.draft, path)} />
      ) : (
        <p class="notice small">This is drawn in Tiled. Move it there.</p>
      )}
      {mark.role === "spawn" && <SpawnDetails {...props} />}
      {mark.role === "door" && path && (
        <p class="small">Leads to {textOf(childOf(childOf(childOf(board.draft.value, "doors"), mark.name), "to"))}</p>
      )}
      {path && (
        <div class="row">
          <button type="button" onClick={() => board.edit(mark)}>
            All its fields
          </button>
          <button type="button" onClick={() => board.remove(mark)}>
            Remove
          </button>
        </div>
      )}
    </section>
  );
}
