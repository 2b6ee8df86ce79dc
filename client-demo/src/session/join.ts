import { connect } from "../protocol.js";
import { Session } from "./session.js";

const NAME_KEY = "populace.name";
const TOKEN_KEY = "populace.token";

/** Takes `#operator=KEY` out of the address, so that it is not bookmarked, shared or seen on the screen. */
function takeOperatorKey(): string | undefined {
  // Not a form's encoding: a plus sign in a key is a plus sign.
  const key = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("operator");
  if (key !== null) history.replaceState(null, "", location.pathname + location.search);
  return key ?? undefined;
}

const operatorKey = takeOperatorKey();

// A fragment that is added to an open page does not load it again.
window.addEventListener("hashchange", () => location.hash.includes("operator=") && location.reload());

/** The name to join under without asking: the one in the address, or the one this tab last played. */
export const knownName = () => new URLSearchParams(location.search).get("name") ?? sessionStorage.getItem(NAME_KEY);

/** Resumes this tab's player if the name is theirs, and otherwise starts a new one. */
export async function join(name: string): Promise<Session> {
  // Only a new player can be made an operator.
  const resumes = sessionStorage.getItem(NAME_KEY) === name && operatorKey === undefined;
  const token = resumes ? sessionStorage.getItem(TOKEN_KEY) : null;
  const game = await connect(location.origin, { name, token: token ?? undefined, operatorKey });
  const keepToken = () => sessionStorage.setItem(TOKEN_KEY, game.token);
  sessionStorage.setItem(NAME_KEY, name);
  keepToken();
  game.on("room", keepToken);
  return new Session(game);
}
