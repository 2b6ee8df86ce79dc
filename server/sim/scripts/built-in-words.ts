import { advanceQuestAction } from "./actions/advance-quest.js";
import { attackAction } from "./actions/attack.js";
import { castSpellAction } from "./actions/cast-spell.js";
import { changeOpinionAction } from "./actions/change-opinion.js";
import { createMobileAction } from "./actions/create-mobile.js";
import { createObjectAction } from "./actions/create-object.js";
import { delayAction } from "./actions/delay.js";
import { despawnAction } from "./actions/despawn.js";
import { destroyAction } from "./actions/destroy.js";
import { destroyObjectAction } from "./actions/destroy-object.js";
import { echoAction } from "./actions/echo.js";
import { emoteAction } from "./actions/emote.js";
import { faceAction } from "./actions/face.js";
import { giveCoinsAction } from "./actions/give-coins.js";
import { giveObjectAction } from "./actions/give-object.js";
import { interpretCommandAction } from "./actions/interpret-command.js";
import { moveAction } from "./actions/move.js";
import { openShopAction } from "./actions/open-shop.js";
import { preventActionAction } from "./actions/prevent-action.js";
import { sayAction } from "./actions/say.js";
import { seekAction } from "./actions/seek.js";
import { setPlotAction } from "./actions/set-plot.js";
import { setVariableAction } from "./actions/set-variable.js";
import { setWorldPlotAction } from "./actions/set-world-plot.js";
import { signalAction } from "./actions/signal.js";
import { startQuestAction } from "./actions/start-quest.js";
import { takeCoinsAction } from "./actions/take-coins.js";
import { takeItemAction } from "./actions/take-item.js";
import { teleportAction } from "./actions/teleport.js";
import { teleportAllAction } from "./actions/teleport-all.js";
import { teleportPlayerAction } from "./actions/teleport-player.js";
import { useSkillAction } from "./actions/use-skill.js";
import { walkToAction } from "./actions/walk-to.js";
import { zoneEchoAction } from "./actions/zone-echo.js";
import { dayCondition } from "./conditions/day.js";
import { doingCondition } from "./conditions/doing.js";
import { factionCondition } from "./conditions/faction.js";
import { hasCoinsCondition } from "./conditions/has-coins.js";
import { hasItemCondition } from "./conditions/has-item.js";
import { healthCondition } from "./conditions/health.js";
import { levelCondition } from "./conditions/level.js";
import { nearCondition } from "./conditions/near.js";
import { plotCondition } from "./conditions/plot.js";
import { questCondition } from "./conditions/quest.js";
import { raceCondition } from "./conditions/race.js";
import { standingCondition } from "./conditions/standing.js";
import { stateCondition } from "./conditions/state.js";
import { suspectedCondition } from "./conditions/suspected.js";
import { timeCondition } from "./conditions/time.js";
import { variableCondition } from "./conditions/variable.js";
import { worldPlotCondition } from "./conditions/world-plot.js";
import { actionTrigger } from "./triggers/action.js";
import { activityTrigger } from "./triggers/activity.js";
import { arrivalTrigger } from "./triggers/arrival.js";
import { combatTrigger } from "./triggers/combat.js";
import { deathTrigger } from "./triggers/death.js";
import { engageTrigger } from "./triggers/engage.js";
import { entryTrigger } from "./triggers/entry.js";
import { everyTrigger } from "./triggers/every.js";
import { exitTrigger } from "./triggers/exit.js";
import { healthBelowTrigger } from "./triggers/health-below.js";
import { hourTrigger } from "./triggers/hour.js";
import { itemUsedTrigger } from "./triggers/item-used.js";
import { killedTrigger } from "./triggers/killed.js";
import { objectInRoomTrigger } from "./triggers/object-in-room.js";
import { playerEntryTrigger } from "./triggers/player-entry.js";
import { playerExitTrigger } from "./triggers/player-exit.js";
import { randomTrigger } from "./triggers/random.js";
import { receiveItemTrigger } from "./triggers/receive-item.js";
import { receiveMoneyTrigger } from "./triggers/receive-money.js";
import { signalTrigger } from "./triggers/signal.js";
import { spawnedTrigger } from "./triggers/spawned.js";
import { speechTrigger } from "./triggers/speech.js";
import { witnessTrigger } from "./triggers/witness.js";
import type { AnyWord } from "./words.js";

export const BUILT_IN_WORDS: readonly AnyWord[] = [
  actionTrigger,
  combatTrigger,
  deathTrigger,
  engageTrigger,
  entryTrigger,
  exitTrigger,
  objectInRoomTrigger,
  playerEntryTrigger,
  playerExitTrigger,
  randomTrigger,
  receiveItemTrigger,
  receiveMoneyTrigger,
  speechTrigger,
  spawnedTrigger,
  healthBelowTrigger,
  killedTrigger,
  hourTrigger,
  everyTrigger,
  itemUsedTrigger,
  signalTrigger,
  activityTrigger,
  arrivalTrigger,
  witnessTrigger,
  hasItemCondition,
  levelCondition,
  raceCondition,
  healthCondition,
  variableCondition,
  timeCondition,
  nearCondition,
  standingCondition,
  factionCondition,
  questCondition,
  hasCoinsCondition,
  plotCondition,
  worldPlotCondition,
  stateCondition,
  doingCondition,
  dayCondition,
  suspectedCondition,
  attackAction,
  castSpellAction,
  useSkillAction,
  createMobileAction,
  createObjectAction,
  destroyObjectAction,
  delayAction,
  echoAction,
  giveObjectAction,
  interpretCommandAction,
  moveAction,
  preventActionAction,
  sayAction,
  teleportAction,
  teleportPlayerAction,
  teleportAllAction,
  zoneEchoAction,
  destroyAction,
  walkToAction,
  faceAction,
  emoteAction,
  setVariableAction,
  takeItemAction,
  giveCoinsAction,
  signalAction,
  despawnAction,
  takeCoinsAction,
  changeOpinionAction,
  startQuestAction,
  advanceQuestAction,
  openShopAction,
  setPlotAction,
  setWorldPlotAction,
  seekAction,
];
