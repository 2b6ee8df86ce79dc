// From a click to its answer, and to the screens of those nearby, beside the release. Batching must not slow play.
import { setTimeout as wait } from "node:timers/promises";
import { RELEASE, releasedBuild, thisBuild } from "./builds.mjs";
import { joinPopulace } from "./clients.mjs";
import { makeWorld, measurePopulace, percentile, report } from "./harness.mjs";
import { byClicks } from "./play.mjs";
import { IS_ALONE, measureSide, SEED, SERVER_FLAGS, sideBySide } from "./side-by-side.mjs";

/** Onlookers are well within the view of 16 tiles, so that they do not lose sight of the player meanwhile. */
const NEAR = 12;
/** A walk that an onlooker has not seen by then counts as taking this long. */
const PATIENCE_MS = 1000;

/** Keeps in `sightings` when a client first had each walk of each player, its own too. */
function recordSightings(player) {
  const { room } = player;
  player.sightings = new Map();
  room.onStateChange(() =>
    room.state.players.forEach(({ walk }, id) => {
      const walks = player.sightings.get(id) ?? player.sightings.set(id, new Map()).get(id);
      if (!walks.has(walk)) walks.set(walk, performance.now());
    }),
  );
}

async function timeClick(actor, click, players, { answers, sights }) {
  const here = actor.position();
  const isNear = ({ x, y }) => Math.hypot(x - here.x, y - here.y) <= NEAR;
  const onlookers = players.filter((other) => other !== actor && isNear(other.position()));
  const [before, sentAt] = [actor.walk(), performance.now()];
  if (!(await click())?.ok) return;
  answers.push(performance.now() - sentAt);
  const answered = actor.walk();
  if (answered === before) return;
  await wait(PATIENCE_MS);
  // A detour may replace the walk before onlookers are told of it.
  const own = [...actor.sightings.get(actor.id).keys()];
  const walks = own.slice(own.indexOf(answered));
  for (const { sightings } of onlookers) {
    const times = walks.map((walk) => (sightings.get(actor.id)?.get(walk) ?? Infinity) - sentAt);
    sights.push(Math.min(PATIENCE_MS, ...times));
  }
}

const summary = (name, times) => ({
  [`${name}Median`]: percentile(times, 0.5),
  [`${name}P99`]: percentile(times, 0.99),
  [`${name}Longest`]: percentile(times, 1),
  [`${name}Count`]: times.length,
});

async function measureDelays({ cli, importClient }, world, flags) {
  const [client, players] = [await importClient(), []];
  let times;
  async function join(url, index) {
    const player = await joinPopulace(url, index, client);
    recordSightings(player);
    players.push(player);
    const goto = (x, y) => (times ? timeClick(player, () => player.goto(x, y), players, times) : player.goto(x, y));
    return { ...player, goto };
  }
  function onWarm() {
    times = { answers: [], sights: [] };
    return () => ({ ...summary("answer", times.answers), ...summary("sight", times.sights) });
  }
  const measure = ({ dir }, options) => measurePopulace(dir, { cli, ...options });
  return measureSide({ join, measure }, world, { flags, onWarm });
}

export default async function delay() {
  console.log(`From a click to its effect, in ms, among 10,000 NPCs and 100 walking: this build / ${RELEASE}`);
  // The players keep to the middle of the map, so that most have onlookers.
  const range = 200;
  const world = { dir: makeWorld({ size: 400, npcs: 10_000, players: 100, range, seed: SEED }), range, play: byClicks };
  const release = IS_ALONE || releasedBuild();
  const { our, show } = await sideBySide(
    () => measureDelays(thisBuild, world, SERVER_FLAGS),
    () => measureDelays(release, world),
  );
  // Two servers that are alike differ by up to a tenth.
  show("its answer: median", "answerMedian", { atMost: 1.1, headline: `A command's answer / ${RELEASE}` });
  show("its answer: 99th percentile", "answerP99");
  show("an onlooker has it: median", "sightMedian");
  show("an onlooker has it: longest", "sightLongest");
  const headline = "An onlooker sees it / 150 ms";
  report("an onlooker has it: 99th percentile / 150", our.sightP99, 150, { atMost: 1, headline });
  console.log(`  (of ${our.answerCount} clicks, and ${our.sightCount} onlookers)`);
}
