import { coinUrl, iconUrl } from "../../../client-demo/src/pictures.js";
import type { ViewProps } from "../draft.js";
import { Outdated, usePicture } from "./use-picture.js";
import "./loot.css";

const figure = (value: number) =>
  value.toLocaleString("en", value < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 });
const rarity = (chance: number) =>
  chance >= 100 ? "always" : chance > 50 || chance <= 0 ? "" : `1 in ${figure(Math.round(1000 / chance) / 10)}`;

export function LootOdds({ draft, catalog, open }: ViewProps) {
  const { picture, problem } = usePicture(
    "loot",
    { kind: draft.kind === "npc" ? "npc" : "table", id: draft.id },
    draft,
  );
  if (!picture) return <Outdated problem={problem} />;
  const drops = picture.drops.toSorted((one, other) => other.chance - one.chance);
  const fileOf = (id: string) => catalog.files.find((each) => each.kind === "item" && each.id === id)?.file;
  return (
    <div class="picture loot">
      <Outdated problem={problem} />
      <div class="row">
        <p class="grow">
          <strong class="loot-worth">{figure(picture.expectedValue)} copper</strong>{" "}
          <span class="muted">from one {draft.kind === "npc" ? "death" : "roll"}, on average</span>
        </p>
        <button type="button" onClick={() => open(draft.file, ["loot"])}>
          Edit the loot
        </button>
      </div>
      {drops.length === 0 ? (
        <p class="card empty">Nothing drops yet.</p>
      ) : (
        <div class="card">
          <table class="table">
            <thead>
              <tr>
                <th>Drop</th>
                <th colSpan={3}>Chance of at least one</th>
                <th class="figure">Average count</th>
                <th class="figure">Average value</th>
              </tr>
            </thead>
            <tbody>
              {drops.map((drop) => {
                const file = drop.isCoin ? undefined : fileOf(drop.id);
                return (
                  <tr key={`${drop.isCoin} ${drop.id}`}>
                    <td>
                      <span class="row">
                        <img alt="" src={drop.isCoin ? coinUrl(drop.id) : iconUrl(drop)} />
                        {file ? (
                          <button type="button" class="as-link" onClick={() => open(file)}>
                            {drop.name}
                          </button>
                        ) : (
                          `${drop.name}${drop.isCoin ? " coins" : ""}`
                        )}
                      </span>
                    </td>
                    <td class="loot-bar">
                      <div>
                        <div class={drop.isCoin ? "coin" : ""} style={{ width: `${drop.chance}%` }} />
                      </div>
                    </td>
                    <td class="figure">{figure(drop.chance)}%</td>
                    <td class="muted">{rarity(drop.chance)}</td>
                    <td class="figure">{figure(drop.count)}</td>
                    <td class="figure">{figure(drop.value)}</td>
                  </tr>
                );
              })}
            </tbody>
          </table>
        </div>
      )}
      <p class="muted small">
        The odds are exact, and count tables within tables{draft.kind === "npc" && " and what it wears and carries"}.
        {picture.computed > 0 && ` Left out: ${picture.computed} computed in code.`}
      </p>
    </div>
  );
}
