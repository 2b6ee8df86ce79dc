import type { NpcState } from "../../protocol/state.js";
import { positionAt } from "../../protocol/walk.js";
import type { Bot, ZoneMap } from "./bot.js";

/** With this many items a bot sells, and gathers no more. */
const FULL_BAG = 12;
const WANDER_TILES = 12;
const FIT_TO_FIGHT = 50;
const MAX_CHOICES = 4;
/** With more players than this in sight, a bot makes for a door. */
const CROWD = 20;

type Place = { x: number; y: number };
/** Does nothing if it is not possible where the bot is. */
type Activity = (bot: Bot, map: ZoneMap) => Promise<unknown>;

const anyOf = <T>({ random }: Bot, things: Iterable<T>): T | undefined => random.pick([...things]);
const hasFullBag = ({ game }: Bot) => game.bag!.items.size >= FULL_BAG;
const spareItems = ({ game }: Bot) => [...game.bag!.items].filter(([, { equipped }]) => !equipped).map(([key]) => key);
const placeOf = ({ game }: Bot, creature: Parameters<typeof positionAt>[0]) => positionAt(creature, game.now());

/** One of the nearest three, so that bots do not all choose the same one. */
function nearby<T>(bot: Bot, things: [string, T][], locate: (thing: T) => Place): string | undefined {
  const here = bot.position;
  const distanceTo = ({ x, y }: Place) => Math.abs(x - here.x) + Math.abs(y - here.y);
  const ranked = things.map(([id, thing]) => ({ id, distance: distanceTo(locate(thing)) }));
  return anyOf(bot, ranked.sort((a, b) => a.distance - b.distance).slice(0, 3))?.id;
}

export function npcNearby(bot: Bot, isWanted: (npc: NpcState, id: string) => unknown): string | undefined {
  const wanted = [...bot.game.room.state.npcs].filter(([id, npc]) => isWanted(npc, id));
  return nearby(bot, wanted, (npc) => placeOf(bot, npc));
}

const wander: Activity = async (bot, { width, height, blocked }) => {
  const around = (centre: number, size: number) =>
    Math.min(size - 1, Math.abs(Math.round(centre + bot.random.between(-WANDER_TILES, WANDER_TILES))));
  const [x, y] = [around(bot.position.x, width), around(bot.position.y, height)];
  if (blocked[y * width + x] === "0") await bot.walk(`goto ${x} ${y}`);
};

const travel: Activity = async (bot, { doors }) => {
  const door = anyOf(bot, doors);
  if (door) await bot.walk(`goto ${door.x} ${door.y}`);
};

const converse: Activity = async (bot) => {
  const { game } = bot;
  const isMarked = (_: NpcState, id: string) => game.journal!.markers.has(id.split("#")[0]!);
  const npc = (bot.random.chance(70) && npcNearby(bot, isMarked)) || npcNearby(bot, ({ talks }) => talks);
  if (!npc || !(await bot.walk(`approach ${npc}`)) || !(await bot.do(`talk ${npc}`, { anything: true }))) return;
  for (let turn = 0; turn < MAX_CHOICES && game.dialog?.choices.length && !game.shop; turn++) {
    // The last choice is mostly a refusal or a goodbye.
    const choice = 1 + bot.random.below(game.dialog.choices.length - (bot.random.chance(80) ? 1 : 0));
    await bot.do(`choose ${choice} ${game.dialog.turn}`, { anything: true });
  }
  if (game.shop) await trade(bot);
  if (game.dialog) await bot.do("bye");
};

/** Never spends the most valuable coin, so that an audit can use that coin to check that money is conserved. */
async function trade(bot: Bot): Promise<void> {
  const { game, books } = bot;
  const sellable = spareItems(bot).filter((key) => game.shop!.offers.has(key));
  for (const item of sellable.slice(0, hasFullBag(bot) ? FULL_BAG / 2 : 2))
    if (game.shop) await bot.do(`sell ${item}`, { item });
  if (!game.shop || hasFullBag(bot)) return;
  const { coinValues, wares } = game.shop;
  const highestValue = Math.max(...coinValues.values());
  const purse = books.ledger.worthOf([...game.bag!.coins].filter(([kind]) => coinValues.get(kind)! < highestValue));
  const affordable = [...wares].filter(([, { value, count }]) => value <= purse && count !== 0);
  const [key, ware] = anyOf(bot, affordable) ?? [];
  if (ware) await bot.do(`buy ${key}`, { price: ware.value });
}

const fight: Activity = async (bot, map) => {
  const { game } = bot;
  const { health, level } = game.me!;
  const prey = npcNearby(bot, (npc) => (npc.aggressive || !(npc.talks || npc.faction)) && npc.level <= level + 2);
  if (!prey || health < FIT_TO_FIGHT || !(await bot.do(`attack ${prey}`, { standing: true }))) return;
  await bot.waitWhile(() => game.me!.target);
  await loot(bot, map);
};

export const loot: Activity = async (bot) => {
  const heaps = [...bot.game.room.state.loot].filter(
    ([, { items, coins }]) => coins.size > 0 || (items.size > 0 && !hasFullBag(bot)),
  );
  const heap = nearby(bot, heaps, (place) => place);
  if (heap && (await bot.walk(`approach ${heap}`))) await bot.do(`take ${heap}${hasFullBag(bot) ? " coins" : ""}`);
};

const give: Activity = async (bot) => {
  const { game } = bot;
  const others = [...game.room.state.players].filter(([name]) => name !== game.id);
  const friend = nearby(bot, others, (player) => placeOf(bot, player));
  if (!friend || !(await bot.walk(`follow ${friend}`))) return;
  const [item, coin] = [anyOf(bot, spareItems(bot)), anyOf(bot, game.bag!.coins.keys())];
  if (item && bot.random.chance(60)) await bot.do(`give ${item} to ${friend}`, { item });
  else if (coin) await bot.do(`give 1 ${coin} to ${friend}`, { coin: [coin, 1] });
  await bot.do("stop");
};

const drop: Activity = async (bot) => {
  const [item, coin] = [anyOf(bot, spareItems(bot)), anyOf(bot, bot.game.bag!.coins)];
  if (item && bot.random.chance(70)) await bot.do(`drop ${item}`, { item });
  // More of the coin may be handed to it while the command is on its way.
  else if (coin) await bot.do(`drop ${coin[0]}`, { coin: [coin[0], Number.MAX_SAFE_INTEGER] });
};

const chat: Activity = (bot) => bot.do(`say ${bot.random.pick(["Hello.", "Fine day.", "Seen any rats?"])}`);

const ACTIVITIES: [Activity, weight: number][] = [
  [wander, 3],
  [travel, 2],
  [converse, 4],
  [fight, 3],
  [loot, 3],
  [give, 2],
  [drop, 1],
  [chat, 1],
];

/** Does one thing that a player might, knowing only what a client is sent. A ghost can only walk. */
export async function doActivity(bot: Bot, map: ZoneMap): Promise<void> {
  const { game, random } = bot;
  if (game.me!.status === "ghost") await wander(bot, map);
  else if (game.room.state.players.size > CROWD && random.chance(60)) await travel(bot, map);
  else await random.weighted(ACTIVITIES, ([, weight]) => weight)[0](bot, map);
}
