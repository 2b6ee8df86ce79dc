import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { JoinError, MAX_NAME_LENGTH } from "../protocol.js";
import { explain, takesGuests, type WayIn } from "../session/join.js";
import { allRemembered, recall } from "../session/remembered.js";
import { Field, Form } from "./form.js";

export interface Failure {
  way: WayIn & { isGuest?: boolean };
  error: unknown;
}

interface Props {
  isJoining: boolean;
  failure: Failure | undefined;
  onPlay(way: WayIn): void;
}

const TABS = ["Continue", "New guest", "Sign in"] as const;

type Tab = (typeof TABS)[number];

/** The form that can get the player past a refusal. */
function tabAfter({ way, error }: Failure): Tab {
  const status = error instanceof JoinError && error.status;
  if (way.token) return status !== 401 ? "Continue" : way.isGuest ? "New guest" : "Sign in";
  return way.password || status === 403 ? "Sign in" : "New guest";
}

/** The three ways into the game. */
export function EntryForms({ isJoining, failure, onPlay }: Props) {
  const characters = allRemembered();
  const [hasGuests, setHasGuests] = useState(true);
  // If the server is away, joining will say so.
  useEffect(() => void takesGuests().then(setHasGuests, () => {}), []);
  const tabs = TABS.filter(
    (way) => (way !== "Continue" || characters.length > 0) && (way !== "New guest" || hasGuests),
  );
  // A choice holds until the next failure, and puts away the message of the last.
  const [choice, setChoice] = useState<{ tab: Tab; after: Failure | undefined }>();
  const chosen = choice?.after === failure ? choice?.tab : undefined;
  const wanted = chosen ?? (failure && tabAfter(failure));
  const tab = tabs.find((way) => way === wanted) ?? tabs[0];
  const isTaken = !chosen && failure?.error instanceof JoinError && failure.error.status === 409;
  const takenName = isTaken ? failure.way.name : undefined;
  const own = recall(takenName ?? "");
  const panel = useRef<HTMLDivElement>(null);
  const name = { name: "name", defaultValue: failure?.way.name, maxLength: MAX_NAME_LENGTH };
  const submit = (label: string) => (
    <button type="submit" class="primary" aria-disabled={isJoining}>
      {isJoining ? "Joining…" : label}
    </button>
  );

  useLayoutEffect(() => panel.current?.querySelector<HTMLElement>(".stack :is(input, button)")?.focus(), [tab]);

  return (
    <div ref={panel} class="entrance panel">
      <div class="ways">
        {tabs.map((way) => (
          <button
            key={way}
            type="button"
            aria-pressed={way === tab}
            onClick={() => setChoice({ tab: way, after: failure })}
          >
            {way}
          </button>
        ))}
      </div>
      <p role="alert">{failure && !chosen && !isJoining && explain(failure.error)}</p>
      {tab === "Continue" && (
        <div class="stack">
          {characters.map((character, index) => (
            <button
              key={character.name}
              type="button"
              class={index === 0 ? "primary" : undefined}
              aria-disabled={isJoining}
              onClick={() => onPlay(character)}
            >
              Continue as {character.name}
            </button>
          ))}
        </div>
      )}
      {tab === "New guest" && (
        <Form key={tab} onSend={({ name }) => onPlay({ name: name?.trim() })}>
          <Field label="What is your name?" {...name} autocomplete="off" />
          {submit("Play")}
          {takenName && (
            <button type="button" onClick={() => (own ? onPlay(own) : setChoice({ tab: "Sign in", after: failure }))}>
              {own ? "Continue" : "Sign in"} as {takenName}
            </button>
          )}
          <p class="faint">This browser remembers you. Add a password later to play anywhere.</p>
        </Form>
      )}
      {tab === "Sign in" && (
        <Form key={tab} onSend={onPlay}>
          <Field label="Name" {...name} autocomplete="username" />
          <Field label="Password" name="password" type="password" autocomplete="current-password" />
          {submit("Sign in and play")}
        </Form>
      )}
    </div>
  );
}
