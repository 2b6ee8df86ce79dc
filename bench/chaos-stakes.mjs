// What the chaos run adds to its world for a fault to double, refill or lose, how bots put it at risk, and its audit.
import { doActivity, loot, npcNearby } from "../dist/server/cli/bots/activities.js";
import { totalOf } from "../dist/server/cli/bots/audit.js";
import { chaosWorld } from "./chaos-world.mjs";

const ZONES = 6;
const BOSSES_PER_ZONE = 10;
const RELICS_PER_TRADER = 3;
const PRIZES = 100;
/** Longer than any run, in seconds. */
const AGES = 1e6;
/** The audit knows how many there should be of each. */
const VALUABLES = ["token", "skull", "crown", "relic"];

const upTo = (count) => Array.from({ length: count }, (_, index) => index);
const kindOf = (id) => id.split("#")[0];
export const isCourier = (id) => id.startsWith("courier");
const isBoss = (id) => id.startsWith("boss");

/** It has a greeting so that bots do not hunt it, and the run's bosses last. */
const boss = (id) => ({
  ...{ level: 1, toughness: 0.3, greeting: "Grr.", loot: [["skull", 100]] },
  actions: [{ when: "death", do: [{ "set variable": { name: `world.${id}`, add: 1 } }] }],
});

/** A person who goes through one door and back every day. */
const courier = (west, east, hour) => ({
  ...{ level: 1, toughness: 0.1, greeting: "Post!", reactions: { murder: "ignore", body: "ignore" } },
  routine: [
    { at: `${west}/eastgate`, from: `${hour}:00` },
    { at: `${east}/westgate`, from: `${hour + 12}:00` },
  ],
});

const prize = (number) => ({
  ...{ when: "action", value: `claim${number}`, if: { not: { variable: `world.prize${number}` } } },
  do: [{ "set variable": { name: `world.prize${number}`, to: 1 } }, { "give object": "crown" }],
});

/** The chaos world, with bosses that never return, stock that never refills, couriers, and prizes to be won once. */
export function worldWithStakes() {
  const plan = chaosWorld(ZONES);
  const zones = Object.entries({ here: plan, ...plan.zones });
  const { npcs, items, world } = plan;
  Object.assign(world, { "day length": 16, rules: { respawn: 3, "litter lasts": AGES } });
  Object.assign(items, { skull: {}, crown: {}, relic: { value: 1 } });
  npcs.trader.shop.sells.push({ item: "relic", count: RELICS_PER_TRADER, restock: AGES });
  npcs.trader.shop.buys = ["bread", "tail", "pelt"];
  for (const [index, [id, zone]] of zones.entries()) {
    const [[eastX, y], [westX]] = [zone.doors.east.at, zone.doors.west.at];
    Object.assign(zone.places, { eastgate: [eastX - 4, y], westgate: [westX + 4, y] });
    zone.actions = upTo(PRIZES).map(prize);
    npcs[`courier${index}`] = courier(id, zones[(index + 1) % ZONES][0], 2 * index);
    for (const name of upTo(BOSSES_PER_ZONE).map((number) => `boss${index * BOSSES_PER_ZONE + number}`)) {
      npcs[name] = boss(name);
      zone.spawns.push({ npc: name, area: "everywhere", respawn: false });
    }
  }
  return plan;
}

async function giveTo(bot, isWanted) {
  const { game, random } = bot;
  const npc = npcNearby(bot, (_, id) => isWanted(id));
  if (!npc || !(await bot.walk(`approach ${npc}`))) return;
  const [item] = random.pick([...game.bag.items].filter(([, { item }]) => VALUABLES.includes(item))) ?? [];
  if (item) await bot.do(`give ${item} to ${npc}`, { item });
  else if (game.bag.coins.has("platinum")) await bot.do(`give 1 platinum to ${npc}`, { coin: ["platinum", 1] });
}

async function kill(bot, isWanted) {
  const npc = npcNearby(bot, (_, id) => isWanted(id));
  if (!npc || !(await bot.do(`attack ${npc}`, { standing: true }))) return;
  await bot.waitWhile(() => bot.game.me.target);
  await loot(bot);
}

async function buyRelic(bot) {
  const { game } = bot;
  const trader = npcNearby(bot, ({ trades }) => trades);
  if (!trader || !(await bot.walk(`approach ${trader}`)) || !(await bot.do(`shop ${trader}`))) return;
  const bread = [...game.bag.items].find(([, { item }]) => item === "bread")?.[0];
  if (bread) await bot.do(`sell ${bread}`, { item: bread });
  const [key, ware] = [...(game.shop?.wares ?? [])].find(([, { item }]) => item === "relic") ?? [];
  // With no copper it would break a platinum coin, and those are counted.
  if (ware && game.bag.coins.get("copper") >= ware.value) await bot.do(`buy ${key}`, { price: ware.value });
  await bot.do("bye");
}

const ERRANDS = [
  [doActivity, 24],
  [(bot) => bot.walk(`goto ${bot.random.pick(["eastgate", "westgate"])}`).then(() => giveTo(bot, isCourier)), 8],
  [(bot) => kill(bot, isCourier), 1],
  [(bot) => giveTo(bot, (id) => isBoss(id) || id.startsWith("rat")), 1],
  [(bot) => kill(bot, isBoss), 0.5],
  [buyRelic, 1],
];

export function runErrand(bot, map) {
  const [errand] = bot.game.me.status === "ghost" ? ERRANDS[0] : bot.random.weighted(ERRANDS, ([, weight]) => weight);
  return errand(bot, map);
}

/** Has every bot claim a prize at once. */
export function claimPrize({ bots }, number) {
  for (const { game, isPlaying } of bots) if (isPlaying) game.command(`claim${number % PRIZES}`).catch(() => {});
}

const variablesNamed = ({ variables }, prefix) => [...variables].filter(([key]) => key.startsWith(prefix));

/** How much has been at stake. A run with none of one kind has proved nothing about it. */
export const stakesIn = (save) => ({
  "bosses slain": variablesNamed(save, "boss").length,
  "relics bought": totalOf(save.bags, "relic"),
  "prizes won": variablesNamed(save, "prize").length,
  "couriers with goods": save.bags.filter(([holder]) => isCourier(holder)).length,
});

/** Each sale puts off the time at which a shop is full again. */
const relicsSold = ({ facts }) =>
  facts
    .flatMap(({ key, data }) => (key.startsWith("post ") && JSON.parse(data)[0].parts?.stock?.fullAt) || [])
    .reduce((sum, [item, time]) => sum + (item === "relic" ? Math.floor(time / 1000 / AGES) : 0), 0);

export function auditStakes(save) {
  const deaths = variablesNamed(save, "boss");
  const faults = deaths.filter(([, count]) => count > 1).map(([id]) => `revival: ${id} has died more than once`);
  const made = {
    skull: deaths.reduce((sum, [, count]) => sum + count, 0),
    crown: variablesNamed(save, "prize").length,
    relic: relicsSold(save),
  };
  for (const [kind, count] of Object.entries(made)) {
    const excess = totalOf(save.bags, kind) - count;
    if (excess !== 0) faults.push(`${excess > 0 ? "duplicate" : "loss"}: the save is out by ${excess} ${kind}`);
  }
  return faults;
}

/** Reports a boss that a bot saw die and then sees alive, and stock that it sees rise. */
export function watchSightings({ game }, report) {
  const [deaths, stock] = [new Map(), new Map()];
  game.on("event", ({ type, who }) => type === "died" && isBoss(who) && deaths.set(kindOf(who), game.room.roomId));
  function look() {
    const { roomId, state } = game.room;
    // The event of a death may come before the state that shows it.
    for (const kind of Array.from(state.npcs.keys(), kindOf))
      if ((deaths.get(kind) ?? roomId) !== roomId) report(`revival: ${kind} was seen alive after its death`);
    const ware = [...(game.shop?.wares.values() ?? [])].find(({ item }) => item === "relic");
    if (!ware || !game.dialog) return;
    const shop = `${state.zone} ${game.dialog.npc}`;
    if (ware.count > stock.get(shop)) report(`refill: ${shop} was seen with more relics than before`);
    stock.set(shop, ware.count);
  }
  game.room.onStateChange(look);
  game.on("room", (room) => room.onStateChange(look));
}
