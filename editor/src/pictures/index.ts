import type { Screen, Tab } from "../views.js";
import { DayScreen } from "./day/day-screen.js";
import { RoutineTimeline } from "./day/routine.js";
import { DialogGraph } from "./dialog/graph.js";
import { FactionGrid } from "./factions.js";
import { LootOdds } from "./loot.js";
import { ZoneMap } from "./zone/zone-map.js";
import "./pictures.css";

export const tabs: Tab[] = [
  { title: "Map", appliesTo: ({ kind }) => kind === "zone", View: ZoneMap },
  { title: "Routine", appliesTo: ({ kind }) => kind === "npc", View: RoutineTimeline },
  { title: "Graph", appliesTo: ({ kind }) => kind === "dialog", View: DialogGraph },
  { title: "Odds", appliesTo: ({ kind }) => kind === "npc" || kind === "table", View: LootOdds },
];

export const screens: Screen[] = [
  { title: "Day", View: DayScreen },
  { title: "Factions", View: FactionGrid },
];
