import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { type ConnectionStatus, type Game, JoinError } from "../protocol.js";
import { rejoin } from "../session/join.js";
import { takeFocus } from "./hooks.js";

export const GameContext = createContext<Game | undefined>(undefined);

const WORDS: Record<ConnectionStatus, { label: string; notice?: string; action?: string }> = {
  connected: { label: "Online" },
  reconnecting: { label: "Reconnecting", notice: "The connection dropped. Trying to get it back…" },
  paused: {
    label: "Paused",
    notice: "The game is paused while its database is away. Nothing is lost, and play resumes by itself.",
  },
  replaced: { label: "Offline", notice: "You have signed in on another tab or device.", action: "Play here instead" },
  lost: { label: "Offline", notice: "The connection to the server is lost.", action: "Rejoin" },
  left: { label: "Offline", notice: "You have left the game.", action: "Rejoin" },
};

export const Connection = ({ status }: { status: ConnectionStatus }) => (
  <p class={`connection ${status}`} role="status">
    {WORDS[status].label}
  </p>
);

/** A server that has ended the session says why. */
const wordsFor = (status: ConnectionStatus, error: Error | undefined) =>
  error instanceof JoinError && [401, 403].includes(error.status)
    ? { notice: error.message, action: error.status === 401 ? "Sign in" : "Rejoin" }
    : WORDS[status];

export function ConnectionNotice({ status }: { status: ConnectionStatus }) {
  const game = useContext(GameContext);
  const [isRejoining, setRejoining] = useState(false);
  const { notice, action } = isRejoining
    ? { notice: "Waiting for the server…", action: undefined }
    : wordsFor(status, game?.error);

  function act(): void {
    setRejoining(true);
    rejoin();
  }

  if (!notice) return null;
  return (
    <p class={action ? "panel outage" : "panel outage waiting"} role="alert">
      {notice}
      {action && (
        <button type="button" class="primary" ref={takeFocus} onClick={act}>
          {action}
        </button>
      )}
    </p>
  );
}
