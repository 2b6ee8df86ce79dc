import type { Bout } from "../../../server/protocol/editor-live.js";
import { counted } from "../wording.js";

const PLOT = { width: 600, height: 220, left: 36, top: 10, bottom: 38 };
const MOST_BARS = 30;

/** The least of 1, 2, 5, 10, 20 and so on that is not below `least`. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return [1, 2, 5, 10].find((factor) => factor * power >= least)! * power;
}

const multiples = (step: number, upTo: number) =>
  Array.from({ length: Math.floor(upTo / step) + 1 }, (_, at) => at * step);

const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1];

interface Group {
  name: string;
  look: string;
  bouts: Bout[];
}

export function FightPlot({ bouts, names }: { bouts: Bout[]; names: string[] }) {
  const groups = [0, 1, undefined]
    .map((side) => ({
      name: side === undefined ? "Neither" : names[side]!,
      look: `side${side ?? ""}`,
      bouts: bouts.filter(({ winner }) => winner === side),
    }))
    .filter((group, index) => index < 2 || group.bouts.length > 0);
  const failure = bouts.find(({ failure }) => failure)?.failure;
  const percentOf = (group: Group) => (100 * group.bouts.length) / bouts.length;
  return (
    <>
      <h3>Who wins</h3>
      <div class="fight-wins" aria-hidden="true">
        {groups.map((group) => (
          <span key={group.look} class={group.look} style={{ width: `${percentOf(group)}%` }}>
            {percentOf(group) >= 8 && `${Math.round(percentOf(group))}%`}
          </span>
        ))}
      </div>
      <table class="table fight-table">
        <thead>
          <tr>
            {["Winner", "Wins", "Loser fled", "Median length", "Median health left"].map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {groups.map(({ name, look, bouts: won }) => (
            <tr key={look} class={look}>
              <td>{name}</td>
              <td>{won.length}</td>
              <td>{won.filter(({ isRout }) => isRout).length || "–"}</td>
              <td>{won.length > 0 ? `${median(won.map(({ seconds }) => seconds))!.toFixed(1)} s` : "–"}</td>
              <td>{median(won.flatMap(({ health }) => health ?? [])) ?? "–"}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {groups.length > 2 && (
        <p class="muted small">Neither wins if both give up, or both still stand after 5 minutes.</p>
      )}
      <h3>How long it takes</h3>
      <Lengths groups={groups} longest={Math.max(...bouts.map(({ seconds }) => seconds))} />
      {failure && <p class="notice warning">A script failed in the field, which has no places or doors: {failure}</p>}
    </>
  );
}

/** A histogram, stacked by winner. */
function Lengths({ groups, longest }: { groups: Group[]; longest: number }) {
  const step = roundStep(longest / MOST_BARS);
  const bars = multiples(step, Math.max(longest, 9)).map((from) => {
    const counts = groups.map(
      ({ bouts }) => bouts.filter(({ seconds }) => seconds >= from && seconds < from + step).length,
    );
    return {
      from,
      tops: counts.map((_, index) => counts.slice(0, index + 1).reduce((sum, count) => sum + count)),
      counts,
    };
  });
  const tallest = Math.max(...bars.map(({ tops }) => tops.at(-1)!));
  const [span, rung] = [bars.length * step, roundStep(tallest / 4)];
  const ceiling = Math.ceil(tallest / rung) * rung;
  const xOf = (seconds: number) => PLOT.left + (seconds / span) * (PLOT.width - PLOT.left - 12);
  const yOf = (count: number) => PLOT.top + (1 - count / ceiling) * (PLOT.height - PLOT.top - PLOT.bottom);
  return (
    <svg
      class="fight-lengths"
      role="img"
      aria-label={`Fights by their length. The longest took ${longest.toFixed(1)} seconds.`}
      viewBox={`0 0 ${PLOT.width} ${PLOT.height}`}
    >
      {multiples(rung, ceiling).map((count) => (
        <g key={count}>
          <line x1={xOf(0)} x2={xOf(span)} y1={yOf(count)} y2={yOf(count)} />
          <text x={xOf(0) - 6} y={yOf(count) + 4} text-anchor="end">
            {count}
          </text>
        </g>
      ))}
      {bars.flatMap(({ from, tops, counts }) =>
        groups.map(({ name, look }, index) => (
          <rect
            key={`${from} ${look}`}
            class={look}
            x={xOf(from) + 1}
            width={xOf(step) - xOf(0) - 2}
            y={yOf(tops[index]!)}
            height={yOf(0) - yOf(counts[index]!)}
          >
            <title>{`${name}: ${counted(counts[index]!, "fight")} of ${from} to ${from + step} seconds`}</title>
          </rect>
        )),
      )}
      {multiples(roundStep(span / 10), span).map((seconds) => (
        <text key={seconds} x={xOf(seconds)} y={yOf(0) + 16} text-anchor="middle">
          {seconds}
        </text>
      ))}
      <text x={xOf(span / 2)} y={PLOT.height - 4} text-anchor="middle">
        Fights, by their length in seconds
      </text>
    </svg>
  );
}
