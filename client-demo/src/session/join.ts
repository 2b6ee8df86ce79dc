import { connect } from "../protocol.js";
import { Session } from "./session.js";

const NAME_KEY = "populace.name";
const TOKEN_KEY = "populace.token";

/** The name to join under without asking: the one in the address, or the one this tab last played. */
export const knownName = () => new URLSearchParams(location.search).get("name") ?? sessionStorage.getItem(NAME_KEY);

/** Resumes this tab's player if the name is theirs, and otherwise starts a new one. */
export async function join(name: string): Promise<Session> {
  const token = sessionStorage.getItem(NAME_KEY) === name ? sessionStorage.getItem(TOKEN_KEY) : null;
  const game = await connect(location.origin, { name, token: token ?? undefined });
  const keepToken = () => sessionStorage.setItem(TOKEN_KEY, game.token);
  sessionStorage.setItem(NAME_KEY, name);
  keepToken();
  game.on("room", keepToken);
  return new Session(game);
}
