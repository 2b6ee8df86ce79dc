import type { MapSchema, Schema } from "@colyseus/schema";
import {
  AbilityState,
  BagState,
  BoonState,
  JournalState,
  SheetState,
  ShopState,
  type ZoneState,
} from "../../protocol/state.js";
import type { Creature } from "../../sim/core/creatures/creature.js";
import { ATTRIBUTES } from "../../sim/core/creatures/modifiers.js";
import type { Zone } from "../../sim/zone.js";
import type { Entry, StateEncoder } from "../colyseus/state-encoder.js";
import type { Delivery } from "./delivery.js";
import type { Viewer } from "./replicated-map.js";
import { dropOthers, entryOf, writeGoods, writeMap } from "./write-state.js";
import { dialogState, writeChat, writeJournal, writeMarkers, writeShop } from "./write-talk.js";

const BAG_EVENTS = [
  ...["took", "dropped", "equipped", "unequipped", "possessed", "released"],
  ...["gave", "gained", "lost", "sold", "paid"],
] as const;

/** Writes the parts of the state that only one player sees. While they possess an NPC, most of it is that NPC's. */
export class PrivateState {
  /** By player's name. */
  private readonly changed = new Set<string>();
  /** The players whose bag or journal changed too. Those cost more to write. */
  private readonly changedBagOrJournal = new Set<string>();
  /** The players whose spell points, move points, shop or offers may change with time alone. */
  private readonly changingWithTime = new Set<string>();

  private readonly entries = new Map<Schema, Entry>();

  constructor(
    private readonly zone: Zone,
    private readonly state: ZoneState,
    private readonly encoder: StateEncoder,
    private readonly delivery: Delivery,
  ) {
    const { population, conversations, kernel } = zone;
    const { note } = this;
    const noteAll = () => {
      for (const player of population.players.values()) note(player);
    };
    for (const signal of [population.changed, conversations.changed]) signal.on((creature) => note(creature, false));
    for (const signal of [population.arrived, population.gone, zone.quests.changed]) signal.on(note);
    for (const signal of [zone.reloaded, zone.perception.factionArrived, zone.questTopic.giverArrived])
      signal.on(noteAll);
    zone.inventories.received.on(({ receiver }) => note(receiver));
    zone.standings.changed.on(({ player }) => note(player));
    for (const type of BAG_EVENTS) kernel.events.on(type, ({ who }) => note(population.get(who)));
    // An offer has no event of its own, but its receiver is told of it.
    kernel.events.on("told", ({ who }) => note(population.players.get(who), false));
  }

  readonly note = (creature: Creature | undefined, alsoBagOrJournal = true): void => {
    const name = creature?.isPlayer ? creature.id : creature?.possessor;
    if (name === undefined) return;
    this.changed.add(name);
    if (alsoBagOrJournal) this.changedBagOrJournal.add(name);
  };

  /** Whether anything will change with time alone. */
  get isChanging(): boolean {
    return this.changingWithTime.size > 0;
  }

  update(isBatch: boolean, viewerOf: (name: string) => Viewer | undefined): void {
    const { journals } = this.state;
    if (isBatch) for (const name of this.changingWithTime) this.changed.add(name);
    if (this.changed.size > 0) {
      for (const name of this.changed) {
        const viewer = viewerOf(name);
        this.changingWithTime.delete(name);
        if (viewer) this.write(viewer, viewer.player!);
      }
      this.changed.clear();
      this.changedBagOrJournal.clear();
    }
    // A quest's condition may depend on anything, so these are written at every batch.
    if (!(isBatch && this.zone.questTopic.hasConditions)) return;
    for (const [name, journal] of journals) {
      const viewer = viewerOf(name)!;
      writeMarkers(journal, viewer.player!, this.zone);
      this.send(viewer);
    }
  }

  forget(name: string): void {
    const { bags, sheets, dialogs, shops, journals } = this.state;
    for (const map of [bags, sheets, dialogs, shops, journals]) this.delete(map, name);
  }

  /** Sends a player whatever has just been written for them. */
  send({ recipient }: Viewer): void {
    if (this.encoder.takeNews(recipient.outbox)) this.delivery.atOnce(recipient);
  }

  /** Gives a player an entry of a map, in place of any that they have. */
  private put<State extends Schema>(map: MapSchema<State>, { player, recipient }: Viewer, state: State): State {
    const entry = { map, key: player!.id, state, copies: [] };
    this.delete(map, entry.key);
    this.entries.set(state, entry);
    this.encoder.create(entry);
    this.encoder.show(entry, { outbox: recipient.outbox, slot: 0 });
    return state;
  }

  private ownEntry<State extends Schema>(map: MapSchema<State>, viewer: Viewer, Made: new () => State): State {
    return map.get(viewer.player!.id) ?? this.put(map, viewer, new Made());
  }

  private delete(map: MapSchema, name: string): void {
    const entry = this.entries.get(map.get(name));
    if (entry && this.entries.delete(entry.state)) this.encoder.delete(entry);
  }

  private write(viewer: Viewer, player: Creature): void {
    const { zone } = this;
    const { bags, sheets, journals } = this.state;
    const subject = zone.population.npcs.get(player.possessing ?? "") ?? player;
    if (this.changedBagOrJournal.has(player.id)) {
      const bag = this.ownEntry(bags, viewer, BagState);
      writeGoods(bag, zone.inventories.bagOf(subject));
      writeMap(bag.coinValues, new Map(Object.entries(zone.rules.coinValues)));
      const journal = this.ownEntry(journals, viewer, JournalState);
      writeJournal(journal, player, zone);
      writeMarkers(journal, player, zone);
    }
    const sheet = this.ownEntry(sheets, viewer, SheetState);
    writeSheet(sheet, subject, zone);
    if (sheet.offers.size > 0 || [subject.sheet.sp, subject.sheet.mp].some((vital) => vital.isRising(zone.kernel.now)))
      this.changingWithTime.add(player.id);
    this.writeTalk(viewer, subject);
    this.send(viewer);
  }

  private writeTalk(viewer: Viewer, subject: Creature): void {
    const { dialogs, shops } = this.state;
    const { id } = viewer.player!;
    const conversation = this.zone.conversations.of(subject);
    if (conversation?.isTrading) {
      writeShop(this.ownEntry(shops, viewer, ShopState), conversation, this.zone);
      this.changingWithTime.add(id);
    } else this.delete(shops, id);
    if (!conversation) this.delete(dialogs, id);
    else {
      if (conversation.turn !== dialogs.get(id)?.turn) this.put(dialogs, viewer, dialogState(conversation));
      writeChat(dialogs.get(id)!, conversation, this.zone);
    }
  }
}

/** `subject` is the player, or the NPC that they possess. */
export function writeSheet(state: SheetState, subject: Creature, zone: Zone): void {
  const { stats, abilities, advancement, inventories, kernel } = zone;
  const { sheet } = subject;
  state.race = subject.traits.race;
  state.className = subject.characterClass?.name;
  state.experience = sheet.experience;
  state.needed = advancement.neededAt(subject.level);
  state.sp = Math.floor(sheet.sp.at(kernel.now));
  state.mp = Math.floor(sheet.mp.at(kernel.now));
  state.load = inventories.bagOf(subject).mass;
  state.capacity = stats.capacity(subject);
  state.slots = [...subject.race.slots.keys()].join("\n");
  state.possessing = subject.isPlayer ? undefined : subject.id;
  state.dragging = zone.dragging?.loadOf(subject)?.id;
  for (const name of ATTRIBUTES) state.attributes.set(name, Math.floor(stats.attribute(subject, name)));

  const skills = new Set(abilities.skillsOf(subject));
  dropOthers(state.skills, skills);
  for (const name of skills) state.skills.set(name, Math.floor(stats.skill(subject, name)));

  const known = abilities.knownBy(subject);
  dropOthers(state.abilities, new Set(known.map(({ id }) => id)));
  for (const ability of known) {
    const { id, name, description, icon, target, range, cost, cooldown } = ability;
    const readyAt = abilities.readyAt(subject, ability);
    Object.assign(entryOf(state.abilities, id, AbilityState), {
      name,
      description,
      icon,
      target,
      range,
      cooldown,
      readyAt,
      ...cost,
    });
  }

  dropOthers(state.boons, sheet.boons);
  for (const { name, curse, until } of sheet.boons.values()) {
    Object.assign(entryOf(state.boons, name, BoonState), { curse, until });
  }

  const offers = new Map<string, string>();
  for (const { giver, item } of inventories.offers.to(subject)) {
    const [earlier, { name }] = [offers.get(giver.id), item.definition];
    if (inventories.bagOf(giver).items.has(item)) offers.set(giver.id, earlier ? `${earlier}, ${name}` : name);
  }
  writeMap(state.offers, offers);
}
