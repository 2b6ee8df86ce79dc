import { useState } from "preact/hooks";
import type { Json, KeyPath } from "../../../../server/protocol/editor.js";
import { useRemembered } from "../../controls/use-remembered.js";
import type { ViewProps } from "../../draft.js";
import { asList, asObject } from "../../json.js";
import { placesIn, SuggestInput } from "../suggest-input.js";
import { Outdated, usePicture } from "../use-picture.js";
import { effective, problemsUnder, setOverType, textOf } from "../values.js";
import { DayPicker, TimeSlider } from "./clock.js";
import { type Entry, entriesOf, freeHour, textsOf } from "./entries.js";
import { EntryBar } from "./entry-bar.js";
import { Everyone } from "./everyone.js";
import { hueOf, Plan } from "./plan.js";
import { clock, DAY, MONDAY_NOON } from "./time.js";
import "./everyone.css";
import "./timeline.css";

const COMMON_WORK = ["sleep", "serve", "work"];

export function RoutineTimeline({ draft, catalog, open }: ViewProps) {
  const [moment, setMoment] = useRemembered("moment", MONDAY_NOON);
  const [stage, setStage] = useState<string>();
  const stages = asObject(effective(draft, "routines"));
  const base: [string, ...KeyPath] = stage === undefined ? ["routine"] : ["routines", stage];
  const routine = asList(stage === undefined ? effective(draft, "routine") : stages[stage]);
  const type = asObject(draft.value)[base[0]] === undefined && draft.inherited[base[0]]?.from;

  const npc = draft.id;
  const { picture, problem } = usePicture("routine", { npc, stage, day: moment.day, ...textsOf(routine) }, draft);
  const { picture: people = [] } = usePicture("everyone", { ...moment, npc, stage }, draft);
  const entries = entriesOf(routine, picture);
  const goals = [...new Set(entries.map(({ goal }) => goal))];
  const stretches = picture?.stretches ?? [];
  const visited = Object.keys(catalog.zones).filter((zone) => stretches.some((stretch) => stretch.zone === zone));
  const places = placesIn(catalog);
  const work = [...Object.keys(asObject(effective(draft, "work"))), ...COMMON_WORK];

  const set = (path: KeyPath, value: Json | undefined) => setOverType(draft, [...base, ...path], value);
  // A routine may not be empty.
  const put = (index: number, entry: Json | undefined) => set(entry || routine.length > 1 ? [index] : [], entry);
  const add = () => {
    const from = freeHour(entries, moment.minute);
    put(routine.length, {
      at: entries.at(-1)?.written.at ?? places[0] ?? "",
      from: clock(from),
      until: clock(from + 60),
    });
  };

  const drawEntry = (entry: Entry) => {
    const { index, goal, written } = entry;
    const edit = () => open(draft.file, [...base, index]);
    return (
      <div key={index} class="lane" style={hueOf(goal, goals)}>
        <div class="entry-fields">
          {written.pass ? (
            <button type="button" class="as-link" title={goal} onClick={edit}>
              Passes {goal}
            </button>
          ) : (
            <>
              <SuggestInput
                label={`Place ${index + 1}`}
                value={goal}
                among={places}
                set={(at) => set([index, "at"], at)}
              />
              <SuggestInput
                label={`Activity ${index + 1}`}
                value={textOf(written.do) ?? ""}
                among={work}
                set={(text) => set([index, "do"], text || undefined)}
              />
            </>
          )}
          <button
            type="button"
            class="quiet"
            aria-label={`Remove entry ${index + 1}`}
            onClick={() => put(index, undefined)}
          >
            ×
          </button>
        </div>
        <EntryBar
          {...{ entry, edit }}
          day={moment.day}
          isFaulty={problemsUnder(draft, [...base, index]).length > 0}
          set={(next) => put(index, next)}
        />
      </div>
    );
  };

  return (
    <div class="picture">
      <div class="row wrapping">
        <button type="button" onClick={add}>
          Add an entry
        </button>
        {Object.keys(stages).length > 0 && (
          <select
            aria-label="Routine"
            value={stage ?? ""}
            onChange={({ currentTarget }) => setStage(currentTarget.value || undefined)}
          >
            <option value="">Its usual routine</option>
            {Object.keys(stages).map((each) => (
              <option key={each} value={each}>
                When the plot is at "{each}"
              </option>
            ))}
          </select>
        )}
        <span class="muted small grow">
          Drag an entry or its ends. ← → move it, with Shift its end, and Enter opens its fields.
        </span>
        <DayPicker {...{ moment, setMoment }} />
      </div>
      {type && (
        <p class="notice">
          This routine comes from {type}. A change gives {npc} a copy of its own.
        </p>
      )}
      <div class="card timeline" style={{ "--now": `${(moment.minute / DAY) * 100}%` }}>
        <TimeSlider {...{ moment, setMoment }} />
        {entries.map(drawEntry)}
        {entries.length === 0 ? (
          <p class="empty">It has no routine. Add an entry to give it a day of its own.</p>
        ) : (
          <Plan {...{ stretches, goals }} goTo={(minute) => setMoment({ ...moment, minute })} />
        )}
      </div>
      <Outdated problem={problem} />
      <Everyone {...{ people, catalog, npc }} zones={visited.length > 0 ? visited : Object.keys(catalog.zones)} />
    </div>
  );
}
