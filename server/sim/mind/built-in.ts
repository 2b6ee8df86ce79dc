import * as company from "./company.js";
import * as duties from "./duties.js";
import * as fight from "./fight.js";
import * as flight from "./flight.js";
import * as homing from "./homing.js";
import type { BuiltInDecision, Decision } from "./mind.js";

// Each subject's file lists its own decisions and activities, so a new one is named nowhere else.

/** The weightiest first. */
export const BUILT_IN: readonly BuiltInDecision[] = [duties, homing, company, fight, flight]
  .flatMap(({ decisions }) => decisions)
  .sort((a, b) => b.scores.base() - a.scores.base());

/** What a decision in content may name as its `activity`. */
export const ACTIVITIES = {
  ...duties.activities,
  ...homing.activities,
  ...company.activities,
  ...fight.activities,
  ...flight.activities,
};

const AT_EASE = new Set(BUILT_IN.filter(({ isAtEase }) => isAtEase).map(({ name }) => name));

/** By name, since a file may have changed the score of any of them. */
export const isAtEase = (decision: Decision | undefined) => !decision || AT_EASE.has(decision.name);
