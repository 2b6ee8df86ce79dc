// Draws each headline figure as a share of its target.

const [LABELS, BARS, MARGIN, ROW] = [330, 380, 150, 26];
/** The widest bar is this many times its target. */
const SCALE = 2;

const round = (value) => Number(value.toPrecision(2));

export function plot(rows) {
  const [width, height] = [LABELS + BARS + MARGIN, (rows.length + 2) * ROW];
  const target = LABELS + BARS / SCALE;
  const bars = rows.map(({ headline, ratio, atMost }, index) => {
    const y = (index + 1.5) * ROW;
    const length = Math.max(1, (Math.min(ratio / atMost, SCALE) / SCALE) * BARS);
    const [colour, verdict] = ratio <= atMost ? ["#2f7d5b", "target"] : ["#c2571a", "misses"];
    return `<text x="${LABELS - 10}" y="${y + 13}" text-anchor="end">${headline}</text>
<rect x="${LABELS}" y="${y}" width="${length.toFixed(1)}" height="18" fill="${colour}"/>
<text x="${Math.max(target, LABELS + length).toFixed(1)}" dx="8" y="${y + 13}">${round(ratio)} (${verdict} ${Number(atMost.toFixed(2))})</text>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="13" fill="#222">
<title>Each figure as a share of its target. Shorter is better.</title>
<rect width="${width}" height="${height}" fill="#fff"/>
${bars.join("\n")}
<path d="M${target} ${ROW + 6}V${height - 10}" stroke="#222" stroke-dasharray="4 3"/>
<text x="${target}" y="${ROW}" text-anchor="middle">Target (shorter is better)</text>
</svg>
`;
}
