import type { ConnectionStatus } from "../protocol.js";

const WORDS: Record<ConnectionStatus, { label: string; notice?: string }> = {
  connected: { label: "Online" },
  reconnecting: { label: "Reconnecting", notice: "The connection dropped. Trying to get it back…" },
  replaced: { label: "Offline", notice: "You are now playing in another tab." },
  lost: { label: "Offline", notice: "The connection to the server is lost." },
  left: { label: "Offline", notice: "You have left the game." },
};

export const Connection = ({ status }: { status: ConnectionStatus }) => (
  <p class={`connection ${status}`} role="status">
    {WORDS[status].label}
  </p>
);

export function ConnectionNotice({ status }: { status: ConnectionStatus }) {
  const { notice } = WORDS[status];
  if (!notice) return null;
  return (
    <p class="panel" role="alert">
      {notice}
      {status !== "reconnecting" && (
        <button type="button" class="primary" onClick={() => location.reload()}>
          Rejoin
        </button>
      )}
    </p>
  );
}
