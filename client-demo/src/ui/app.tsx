import { useEffect, useState } from "preact/hooks";
import { JoinError } from "../protocol.js";
import { join, knownName } from "../session/join.js";
import type { Session } from "../session/session.js";
import { PlayScreen } from "./play-screen.js";
import { TitleScreen } from "./title-screen.js";

export function App() {
  const [session, setSession] = useState<Session>();
  const [isJoining, setJoining] = useState(Boolean(knownName()));
  const [error, setError] = useState("");

  async function play(name: string): Promise<void> {
    setJoining(true);
    try {
      setSession(await join(name));
    } catch (failure) {
      setError(failure instanceof JoinError ? failure.message : "The server cannot be reached.");
      setJoining(false);
    }
  }

  useEffect(() => {
    const name = knownName();
    if (name) void play(name);
  }, []);

  return session ? <PlayScreen session={session} /> : <TitleScreen isJoining={isJoining} error={error} onPlay={play} />;
}
