import type { Creature } from "../sim/core/creatures/creature.js";
import type { Runtime } from "./runtime.js";

const MAX_DEPARTED = 1000;

/** Finds the player who owns a pet or a trap, which may outlast their visit. */
export class Owners<Client> {
  /** By id, in the order in which they left. */
  private readonly departed = new Map<string, Creature>();
  /** A client that is not its own id, as a room's is not. */
  private readonly ids = new WeakMap<object, string>();

  constructor(private readonly runtime: Runtime<Client>) {
    const { zone, sessions } = runtime;
    zone.players.leaving.on((player) => {
      const client = sessions.get(player.id)?.client;
      if (client instanceof Object) this.ids.set(client, player.id);
      this.departed.delete(player.id);
      this.departed.set(player.id, player);
      if (this.departed.size > MAX_DEPARTED) this.departed.delete(this.departed.keys().next().value!);
    });
  }

  /** As they are now, or else as they were when they left. Call inside `act`. */
  find(client: Client): Creature | undefined {
    const { runtime } = this;
    const id = client instanceof Object ? this.ids.get(client) : client;
    const player = runtime.playerOf(client) ?? this.departed.get(id as string);
    return player && (runtime.zone.population.playerWith(player.identity) ?? player);
  }
}
