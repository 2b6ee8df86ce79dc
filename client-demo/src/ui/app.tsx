import { useEffect, useState } from "preact/hooks";
import { join, knownWayIn, type WayIn } from "../session/join.js";
import type { Session } from "../session/session.js";
import { GameContext } from "./connection.js";
import { EntryForms, type Failure } from "./entry-forms.js";
import { PlayScreen } from "./play-screen.js";
import { TitleScreen } from "./title-screen.js";

export function App() {
  const [known] = useState(knownWayIn);
  const [session, setSession] = useState<Session>();
  const [isJoining, setJoining] = useState(known !== undefined);
  const [failure, setFailure] = useState<Failure>();

  async function play(way: WayIn): Promise<void> {
    setJoining(true);
    try {
      setSession(await join(way));
    } catch (error) {
      setFailure({ way, error });
      setJoining(false);
    }
  }

  useEffect(() => void (known && play(known)), []);

  if (session)
    return (
      <GameContext.Provider value={session.game}>
        <PlayScreen session={session} />
      </GameContext.Provider>
    );
  return (
    <TitleScreen>
      {known && !failure ? (
        <p class="panel waiting" role="status">
          Joining as {known.name}…
        </p>
      ) : (
        <EntryForms isJoining={isJoining} failure={failure} onPlay={(way) => isJoining || play(way)} />
      )}
    </TitleScreen>
  );
}
