import type { ConnectionStatus } from "../protocol.js";
import { takeFocus } from "./hooks.js";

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

export function ConnectionNotice({ status }: { status: ConnectionStatus }) {
  const { notice, action } = WORDS[status];
  if (!notice) return null;
  return (
    <p class={action ? "panel outage" : "panel outage waiting"} role="alert">
      {notice}
      {action && (
        <button type="button" class="primary" ref={takeFocus} onClick={() => location.reload()}>
          {action}
        </button>
      )}
    </p>
  );
}
