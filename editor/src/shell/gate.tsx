import { useEffect, useState } from "preact/hooks";
import { account, signIn, signOut, token } from "../api.js";
import { Failure } from "../controls/failure.js";
import { Workspace } from "../files/workspace.js";
import icon from "../icon.svg";
import { App } from "./app.js";
import { useAttempt, useEvent, useReply } from "./hooks.js";

const keyInAddress = () => new URLSearchParams(location.hash.slice(1)).get("key");

function SignedIn() {
  const [tries, setTries] = useState(0);
  const { reply, failure } = useReply(Workspace.open, [tries]);
  if (reply) return <App workspace={reply} />;
  return (
    <main class="gate stack">
      {failure ? <Failure text={failure} /> : <p class="muted">Opening the world…</p>}
      {failure && (
        <div class="row">
          <button type="button" onClick={() => setTries(tries + 1)}>
            Try again
          </button>
          <button type="button" onClick={signOut}>
            Sign out
          </button>
        </div>
      )}
    </main>
  );
}

/** Shows the editor to a builder, and a sign-in form to anyone else. */
export function Gate() {
  const [current, setCurrent] = useState(token());
  const [whyEnded, setWhyEnded] = useState<string>();
  const { attempt, isBusy, failure } = useAttempt();

  function followLink(): void {
    const key = keyInAddress();
    if (!key) return;
    // The key must not stay in the browser's history, or be copied with the address.
    history.replaceState(null, "", location.pathname);
    void attempt(() => signIn({ key }));
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const fields = new FormData(event.target as HTMLFormElement);
    void attempt(() => signIn({ name: `${fields.get("name")}`, password: `${fields.get("password")}` }));
  }

  useEffect(followLink, []);
  useEvent(window, "hashchange", followLink);
  useEvent<CustomEvent<string | null>>(account, "change", ({ detail }) => {
    setCurrent(token());
    setWhyEnded(detail ? `${detail} Your unsaved changes are kept.` : undefined);
  });

  if (keyInAddress()) return null;
  if (current && !isBusy) return <SignedIn key={current} />;
  return (
    <main class="gate">
      <form class="card stack" method="post" onSubmit={submit}>
        <img src={icon} alt="" width={44} height={44} />
        <h1>Sign in to the editor</h1>
        <p class="muted">Use a builder's account, or the private link that the server printed when it first started.</p>
        <label class="labelled">
          Name
          <input name="name" autocomplete="username" required />
        </label>
        <label class="labelled">
          Password
          <input name="password" type="password" autocomplete="current-password" required />
        </label>
        <Failure text={failure ?? (isBusy ? undefined : whyEnded)} />
        <button type="submit" class="primary" disabled={isBusy}>
          Sign in
        </button>
      </form>
    </main>
  );
}
