// The plain room, which moves and shows its own players as the baseline does, with NPCs from `attachNpcs`.
import { schema, t } from "@colyseus/schema";
import { attachNpcs, ZoneState } from "populace";
import { dir, Entity, PlainRoom, serve } from "./plain-room.mjs";

const State = schema({ zone: ZoneState, players: t.map(Entity).view() }, "State");

class Field extends PlainRoom {
  state = new State({ zone: new ZoneState() });

  onCreate() {
    super.onCreate();
    attachNpcs(this, { content: dir, state: this.state.zone, position: (client) => client.userData.player });
  }
}

await serve(Field);
