import type { Screen, Tab } from "../views.js";

export const tabs: Tab[] = [];
export const screens: Screen[] = [];
