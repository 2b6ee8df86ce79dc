import type { Screen, Tab } from "../views.js";
import { LiveScreen } from "./live-screen.js";
import { ChatTab, FightTab, TryScreen } from "./try-screen.js";
import "./inspector.css";
import "./live.css";
import "./markers.css";
import "./trials.css";

export const tabs: Tab[] = [
  { title: "Fights", appliesTo: ({ kind }) => kind === "npc", View: FightTab },
  { title: "Chat", appliesTo: ({ kind }) => kind === "personality", View: ChatTab },
];

export const screens: Screen[] = [
  { title: "Live", View: LiveScreen },
  { title: "Try it", View: TryScreen },
];
