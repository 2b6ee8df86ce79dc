import type { FileSummary, KeyPath } from "../../../server/protocol/editor.js";
import type { FactionsPicture } from "../../../server/protocol/editor-pictures.js";
import { asTyped, NumberInput } from "../controls/number-input.js";
import type { Draft } from "../draft.js";
import { asObject } from "../json.js";
import type { ScreenProps } from "../views.js";
import { Outdated, usePicture } from "./use-picture.js";
import { problemsUnder, referenceKey } from "./values.js";
import "./factions.css";

interface CellProps {
  draft: Draft;
  path: KeyPath;
  label: string;
  given: unknown;
  usual: number;
  scale: FactionsPicture;
}

function Cell({ draft, path, label, given, usual, scale: { bands } }: CellProps) {
  const opinion = typeof given === "number" ? given : undefined;
  const rank = Math.max(
    0,
    bands.findLastIndex(({ from }) => (opinion ?? usual) >= from),
  );
  const [problem] = problemsUnder(draft, path);
  return (
    <td class={`band-${rank} ${opinion === undefined ? "unset" : ""}`}>
      <NumberInput
        isOptional
        aria-label={label}
        aria-invalid={problem !== undefined}
        title={problem?.message}
        placeholder={`${usual}`}
        value={asTyped(given)}
        onValue={(next) => draft.set(path, next)}
      />
      {opinion !== undefined && problem && <small class="input-problem">{problem.message}</small>}
      <select
        aria-label={`${label}, as a band`}
        value={rank}
        onChange={({ currentTarget }) => draft.set(path, bands[Number(currentTarget.value)]!.from)}
      >
        {bands.map(({ name }, index) => (
          <option key={name} value={index}>
            {name}
          </option>
        ))}
      </select>
    </td>
  );
}

const nameOf = ({ name, id }: FileSummary) => name ?? id;

function Opinions({
  draft,
  of,
  factions,
  scale,
}: {
  draft: Draft;
  of: FileSummary;
  factions: FileSummary[];
  scale: FactionsPicture;
}) {
  const { defaultOpinion, opinions } = asObject(draft.value);
  const given = asObject(opinions);
  const keys = new Map(Object.keys(given).map((key) => [referenceKey(key), key]));
  const label = (other: string) => `What ${nameOf(of)} thinks of ${other}`;
  return (
    <>
      <Cell
        {...{ draft, scale }}
        path={["defaultOpinion"]}
        label={label("a new player")}
        given={defaultOpinion}
        usual={scale.usualOpinion}
      />
      {factions.map((other) => {
        const key = keys.get(referenceKey(other.id)) ?? other.id;
        return other === of ? (
          <td key={other.id} class="itself">
            itself
          </td>
        ) : (
          <Cell
            key={other.id}
            {...{ draft, scale }}
            path={["opinions", key]}
            label={label(nameOf(other))}
            given={given[key]}
            usual={0}
          />
        );
      })}
    </>
  );
}

export function FactionGrid({ catalog, open, draftOf }: ScreenProps) {
  const { picture: scale, problem } = usePicture("factions", {});
  const factions = catalog.files.filter(({ kind }) => kind === "faction");
  return (
    <div class="picture">
      <div>
        <h1>Factions</h1>
        <p class="muted">
          What each row thinks of each column. Type a number or pick a band. A pale cell has the default.
        </p>
      </div>
      <Outdated problem={problem} />
      {factions.length === 0 && <p class="card empty">There are no factions yet.</p>}
      {scale && factions.length > 0 && (
        <>
          <div class="card faction-grid">
            <table>
              <thead>
                <tr>
                  <td />
                  <th scope="col">A new player</th>
                  {factions.map((faction) => (
                    <th key={faction.id} scope="col">
                      {nameOf(faction)}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {factions.map((faction) => {
                  const draft = draftOf(faction.file);
                  return (
                    <tr key={faction.id}>
                      <th scope="row">
                        <button type="button" class="as-link" onClick={() => open(faction.file)}>
                          {nameOf(faction)}
                        </button>
                      </th>
                      {draft && <Opinions {...{ draft, factions, scale }} of={faction} />}
                    </tr>
                  );
                })}
              </tbody>
            </table>
          </div>
          <ul class="band-legend" aria-label="Bands">
            {scale.bands.map(({ name, from }, rank) => (
              <li key={name} class={`band-${rank}`}>
                <strong>{name}</strong> from {from.toLocaleString("en")}
              </li>
            ))}
          </ul>
        </>
      )}
    </div>
  );
}
