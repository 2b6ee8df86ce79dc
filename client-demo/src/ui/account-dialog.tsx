import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Game, MIN_PASSWORD_LENGTH } from "../protocol.js";
import { explain, leave, setPassword, signOut } from "../session/join.js";
import { Field, Form } from "./form.js";
import { takeFocus } from "./hooks.js";

function PasswordFields({ game: { id, account } }: { game: Game }) {
  const wanted = `${account.isGuest ? "Password" : "New password"} (${MIN_PASSWORD_LENGTH} characters or more)`;
  return (
    <>
      {/* A password manager files the password under this name. */}
      <input name="name" autocomplete="username" value={id} readOnly hidden />
      {account.isGuest ? (
        <p>Only this browser remembers you. With a password you can sign in as {id} anywhere.</p>
      ) : (
        <Field label="Current password" name="current" type="password" autocomplete="current-password" />
      )}
      <Field
        label={wanted}
        name="password"
        type="password"
        autocomplete="new-password"
        minLength={MIN_PASSWORD_LENGTH}
      />
    </>
  );
}

/** Who the player is, their password, and the ways out. */
export function AccountDialog({ game, onClose }: { game: Game; onClose(): void }) {
  const { isGuest, role } = game.account;
  const dialog = useRef<HTMLDialogElement>(null);
  const [view, setView] = useState<"password" | "saved" | "warning">("password");
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");

  async function attempt(work: () => Promise<void>): Promise<void> {
    if (isBusy) return;
    setBusy(true);
    setProblem("");
    await work().catch((failure) => setProblem(explain(failure)));
    setBusy(false);
  }

  useLayoutEffect(() => dialog.current?.showModal(), []);

  // `close` comes a frame after `cancel`, and until then a hidden button would have the keys.
  return (
    <dialog ref={dialog} class="account panel" aria-label="Account" onCancel={onClose} onClose={onClose}>
      <header class="row">
        <div>
          <h2>{game.id}</h2>
          <p class="faint">
            Role: {role}
            {isGuest && " (guest)"}
          </p>
        </div>
        <button type="button" aria-label="Close" onClick={onClose}>
          ×
        </button>
      </header>
      <p role="alert">{problem}</p>
      <p role="status">{view === "saved" && `Your password is saved. Sign in anywhere as ${game.id}.`}</p>
      {view === "password" && (
        <Form
          onSend={({ password = "", current }) =>
            attempt(() => setPassword(game, password, current).then(() => setView("saved")))
          }
        >
          <PasswordFields game={game} />
          <button type="submit" class="primary" aria-disabled={isBusy}>
            {isGuest ? "Add password" : "Change password"}
          </button>
        </Form>
      )}
      {view === "warning" ? (
        <div class="stack">
          <p role="alert">You have no password. If you sign out, you can never play {game.id} again.</p>
          <button type="button" class="primary" ref={takeFocus} onClick={() => setView("password")}>
            Add a password first
          </button>
          <button type="button" onClick={() => attempt(() => signOut(game))}>
            Sign out for good
          </button>
        </div>
      ) : (
        <footer class="row">
          <button type="button" onClick={() => attempt(() => leave(game))}>
            Switch character
          </button>
          <button type="button" onClick={() => (isGuest ? setView("warning") : attempt(() => signOut(game)))}>
            {isGuest ? "Sign out" : "Sign out everywhere"}
          </button>
        </footer>
      )}
    </dialog>
  );
}
