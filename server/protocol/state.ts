import { type SchemaType, schema, t } from "@colyseus/schema";

// Every field is written out, because `schema-codegen` reads this file as text and silently skips a spread.
// Optional fields cost no bytes until they are set.

export const PlayerState = schema(
  {
    name: t.string(),
    /** The id of a picture. */
    sprite: t.string().optional(),
    level: t.number(),
    /** From 0 to 100. */
    health: t.uint8(),
    /** Tiles a second. */
    speed: t.number(),
    /** The start tile, start time and steps. `positionAt` reads it. */
    walk: t.string(),
    /** `talking`, `fighting`, `fleeing`, `retreating`, `stunned`, `asleep`, `unconscious`, `hidden` or `ghost`. */
    status: t.string().optional(),
    /** The id of whoever it is fighting. */
    target: t.string().optional(),
    /** Which way it has turned since it last moved, if it has. */
    facing: t.string().optional(),
    /** Its boons and curses, one a line: `+` or `-`, and then the name. */
    effects: t.string().optional(),
    /** The icon of the weapon that it wields. */
    weapon: t.string().optional(),
  },
  "PlayerState",
);
export type PlayerState = SchemaType<typeof PlayerState>;

/** It begins with the fields of a player. */
export const NpcState = schema(
  {
    name: t.string(),
    sprite: t.string().optional(),
    level: t.number(),
    health: t.uint8(),
    speed: t.number(),
    walk: t.string(),
    status: t.string().optional(),
    target: t.string().optional(),
    facing: t.string().optional(),
    effects: t.string().optional(),
    weapon: t.string().optional(),
    talks: t.boolean().optional(),
    aggressive: t.boolean().optional(),
    trades: t.boolean().optional(),
    /** A few words on what it is doing. */
    sign: t.string().optional(),
    /** A key of the player's `attitudes`. */
    faction: t.string().optional(),
    /** Towards a stranger: `friend`, `foe`, or absent for `prey`. `stanceOf` reads it. */
    stance: t.string().optional(),
    /** The side of its body in tiles, if over 1. Its walk is that of its top left tile. */
    size: t.uint8().optional(),
    /** `fly` or `phase`, unless it walks. */
    moves: t.string().optional(),
    /** Its health in the points that `hurt` takes, in a game's own room that syncs them. */
    points: t.float64().optional(),
    maxPoints: t.float64().optional(),
    /** The fields of its `data` that a game's own room syncs, each as JSON. `dataOf` reads them. */
    data: t.map("string").optional(),
  },
  "NpcState",
);
export type NpcState = SchemaType<typeof NpcState>;

export const ItemState = schema(
  {
    item: t.string(),
    name: t.string(),
    icon: t.string().optional(),
    value: t.number(),
    mass: t.number().optional(),
    /** Where it can be worn, or `weapon`. */
    slot: t.string().optional(),
    damage: t.number().optional(),
    armour: t.number().optional(),
    equipped: t.boolean().optional(),
    /** What it adds when equipped, in words. */
    bonuses: t.string().optional(),
    /** It cannot be dropped, sold or given, except to whoever a quest names. */
    bound: t.boolean().optional(),
  },
  "ItemState",
);
export type ItemState = SchemaType<typeof ItemState>;

/** A body and what lies with it. Once the body has `decayed`, only its goods are left. */
export const LootState = schema(
  {
    name: t.string(),
    sprite: t.string().optional(),
    x: t.uint16(),
    y: t.uint16(),
    decayed: t.boolean().optional(),
    items: t.map(ItemState),
    coins: t.map("number"),
  },
  "LootState",
);
export type LootState = SchemaType<typeof LootState>;

/** `coinValues` is what each kind of coin is worth, in copper. */
export const BagState = schema(
  { items: t.map(ItemState), coins: t.map("number"), coinValues: t.map("number") },
  "BagState",
);
export type BagState = SchemaType<typeof BagState>;

/** Answer with `choose NUMBER TURN`, counting the choices from 1. */
export const DialogState = schema(
  {
    npc: t.string(),
    /** The id of a picture. */
    portrait: t.string().optional(),
    text: t.string(),
    choices: t.array("string"),
    turn: t.number(),
    /** It answers whatever the player `say`s. */
    listens: t.boolean().optional(),
    /** Its answer is on its way. */
    thinking: t.boolean().optional(),
  },
  "DialogState",
);
export type DialogState = SchemaType<typeof DialogState>;

/** `value` is the price for this player, in copper. Unless it is `limited`, it has no `count`. */
export const WareState = schema(
  {
    item: t.string(),
    name: t.string(),
    icon: t.string().optional(),
    value: t.number(),
    mass: t.number().optional(),
    slot: t.string().optional(),
    damage: t.number().optional(),
    armour: t.number().optional(),
    count: t.number().optional(),
    /** For languages in which a `count` that is not set reads as 0. */
    limited: t.boolean().optional(),
    bonuses: t.string().optional(),
  },
  "WareState",
);
export type WareState = SchemaType<typeof WareState>;

/** Trade with `buy KEY` and `sell KEY`. It closes with the dialog. */
export const ShopState = schema(
  {
    wares: t.map(WareState),
    /** What it pays, in copper, by the key of each item in the bag that it would buy. */
    offers: t.map("number"),
    /** What each kind of coin is worth, in copper. */
    coinValues: t.map("number"),
  },
  "ShopState",
);
export type ShopState = SchemaType<typeof ShopState>;

/** `band` is `mostHated`, `killOnSight`, `hostile`, `unfriendly`, `distrustful`, `cordial`, `friendly` or `hero`. */
export const StandingState = schema(
  {
    name: t.string(),
    opinion: t.int16(),
    band: t.string(),
    /** How to win it back, in words, while its members will not talk. */
    remedy: t.string().optional(),
  },
  "StandingState",
);
export type StandingState = SchemaType<typeof StandingState>;

/** What a faction wants a player for. */
export const WarrantState = schema(
  {
    name: t.string(),
    /** In words, as is the `remedy`. */
    crimes: t.string(),
    remedy: t.string(),
    /** Whether `pay`, beside a guard, settles it, and for how much copper. */
    payable: t.boolean().optional(),
    fine: t.number().optional(),
  },
  "WarrantState",
);
export type WarrantState = SchemaType<typeof WarrantState>;

export const QuestState = schema(
  {
    name: t.string(),
    description: t.string().optional(),
    /** What to do now, and how much of it is done. All three are absent once the quest is done. */
    task: t.string().optional(),
    count: t.number().optional(),
    needed: t.number().optional(),
    /** The reward, in words. */
    reward: t.string().optional(),
    /** How many quests `after` joins into its story, if there are others. */
    series: t.number().optional(),
  },
  "QuestState",
);
export type QuestState = SchemaType<typeof QuestState>;

/** A player's dealings with NPCs. */
export const JournalState = schema(
  {
    /** With each faction that has met them or heard of them. */
    standings: t.map(StandingState),
    /** Their band with each faction of this zone, met or not. */
    attitudes: t.map("string"),
    quests: t.map(QuestState),
    /** By the part of an NPC's id before `#`: `offer` if it has a quest for them, `step` if it waits for them. */
    markers: t.map("string"),
    /** By faction, or `:law` for the guards and people who have none. */
    warrants: t.map(WarrantState),
    /** By id, each NPC with something against them: a `foe` attacks on sight, and a `guard` asks for a fine. */
    stances: t.map("string"),
    /** By id, each NPC in view whose stance towards them is not its `stance`. */
    ownStances: t.map("string"),
  },
  "JournalState",
);
export type JournalState = SchemaType<typeof JournalState>;

/** Times are on the server's clock, in milliseconds. Use it with `use ID [TARGET]`. */
export const AbilityState = schema(
  {
    name: t.string(),
    description: t.string().optional(),
    icon: t.string().optional(),
    /** `enemy`, `ally` or `self`. */
    target: t.string(),
    range: t.number(),
    sp: t.number(),
    mp: t.number(),
    /** In seconds. */
    cooldown: t.number(),
    readyAt: t.float64(),
  },
  "AbilityState",
);
export type AbilityState = SchemaType<typeof AbilityState>;

export const BoonState = schema({ curse: t.boolean(), until: t.float64() }, "BoonState");
export type BoonState = SchemaType<typeof BoonState>;

/** What a player knows of themselves, or of the NPC that they possess. */
export const SheetState = schema(
  {
    race: t.string(),
    className: t.string().optional(),
    /** Earned since the last level, and needed for the next. */
    experience: t.number(),
    needed: t.number(),
    /** Spell points and move points, from 0 to 100. */
    sp: t.uint8(),
    mp: t.uint8(),
    load: t.number(),
    capacity: t.number(),
    /** Their race's equipment slots, one a line. */
    slots: t.string(),
    attributes: t.map("number"),
    skills: t.map("number"),
    abilities: t.map(AbilityState),
    /** By name. */
    boons: t.map(BoonState),
    /** The id of the NPC that an operator's commands go to. */
    possessing: t.string().optional(),
    /** The id of the body or the NPC that they are dragging. */
    dragging: t.string().optional(),
    /** By the id of each player who offers them a gift, what it is in words. Take it with `accept @ID`. */
    offers: t.map("string"),
  },
  "SheetState",
);
export type SheetState = SchemaType<typeof SheetState>;

/** Creatures and loot are keyed by id. The other maps hold the client's own entry and no other. */
export const ZoneState = schema(
  {
    zone: t.string(),
    /** Goes up when the zone's scenery or any picture has changed, and should be fetched again. */
    revision: t.number().optional(),
    /** In seconds, and the minute of the week at which the clock read 0. `calendarAt` reads them. */
    dayLength: t.float64().default(0),
    firstMinute: t.number().default(0),
    npcs: t.map(NpcState).view(),
    players: t.map(PlayerState).view(),
    loot: t.map(LootState).view(),
    bags: t.map(BagState).view(),
    sheets: t.map(SheetState).view(),
    dialogs: t.map(DialogState).view(),
    shops: t.map(ShopState).view(),
    journals: t.map(JournalState).view(),
  },
  "ZoneState",
);
export type ZoneState = SchemaType<typeof ZoneState>;
