import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Exchange, LIVE_LIMITS } from "../../../server/protocol/editor-live.js";
import { messageOf, post } from "../api.js";
import { Failure } from "../controls/failure.js";
import { useRemembered } from "../controls/use-remembered.js";
import { Labelled, type Open, onSubmit, Source } from "./parts.js";

export function ChatTrial({ personalities, open }: { personalities: string[]; open: Open }) {
  const [chosen, setPersonality] = useRemembered("personality", "");
  const [seed, setSeed] = useRemembered("chat seed", "1");
  const personality = personalities.find((id) => id === chosen) ?? personalities[0];
  return (
    <section class="card trial chat" aria-label="Chat">
      <header>
        <h2>Chat with a personality</h2>
        <p class="muted small">You are a new player in a scratch world, with the files as they were last saved.</p>
      </header>
      {personality === undefined ? (
        <p class="empty">To chat, a personality needs an AIML file with the same id. Make one with New.</p>
      ) : (
        <>
          <div class="live-form">
            <Labelled label="Personality">
              <select value={personality} onChange={({ currentTarget }) => setPersonality(currentTarget.value)}>
                {personalities.map((id) => (
                  <option key={id}>{id}</option>
                ))}
              </select>
            </Labelled>
            <Labelled label="Seed">
              <input
                size={6}
                maxLength={100}
                value={seed}
                onInput={({ currentTarget }) => setSeed(currentTarget.value)}
              />
            </Labelled>
          </div>
          <Chat key={personality} {...{ personality, seed, open }} />
        </>
      )}
    </section>
  );
}

function Chat({ personality, seed, open }: { personality: string; seed: string; open: Open }) {
  // A builder who goes to change a file and comes back has the same lines answered afresh.
  const [lines, setLines] = useRemembered<string[]>(`chat with ${personality}`, []);
  const [line, setLine] = useState("");
  const [exchanges, setExchanges] = useState<Exchange[]>([]);
  const [problem, setProblem] = useState<string>();
  const log = useRef<HTMLDivElement>(null);
  const isFull = lines.length >= LIVE_LIMITS.chatLines;
  const { topic, variables = [] } = exchanges.at(-1) ?? {};

  useEffect(() => {
    const asking = new AbortController();
    setProblem(undefined);
    if (lines.length === 0) setExchanges([]);
    else
      post<Exchange[]>("/live/chat", { personality, lines, seed }, asking.signal).then(
        setExchanges,
        (error) => asking.signal.aborted || setProblem(messageOf(error)),
      );
    return () => asking.abort();
  }, [lines, seed]);
  useLayoutEffect(() => log.current!.scrollTo(0, log.current!.scrollHeight), [exchanges]);

  function say(): void {
    if (line.trim() && !isFull) setLines([...lines, line]);
    setLine("");
  }

  return (
    <>
      <div class="chat-log" role="log" aria-label="The chat" ref={log}>
        {exchanges.length === 0 && <p class="empty">Say something, and see which pattern answers.</p>}
        {exchanges.map((exchange, index) => (
          <Turn key={index} exchange={exchange} open={open} />
        ))}
      </div>
      <p class="live-badges">
        {[...(topic ? [["topic", topic]] : []), ...variables].map(([name, value]) => (
          <span key={name} class="badge">
            {name} = {value}
          </span>
        ))}
      </p>
      <Failure
        text={problem ?? (isFull ? `A chat may have ${LIVE_LIMITS.chatLines} lines. Start again.` : undefined)}
      />
      <form class="row" onSubmit={onSubmit(say)}>
        <input
          class="grow"
          aria-label="Your line"
          placeholder="Hello"
          maxLength={LIVE_LIMITS.lineLength}
          value={line}
          onInput={({ currentTarget }) => setLine(currentTarget.value)}
        />
        <button type="submit" class="primary" disabled={isFull}>
          Say
        </button>
        <button type="button" onClick={() => setLines([])}>
          Start again
        </button>
      </form>
    </>
  );
}

function Turn({ exchange: { line, replies, matched, responder, failures }, open }: { exchange: Exchange; open: Open }) {
  return (
    <div class="chat-turn">
      <p class="bubble mine">{line}</p>
      {replies.map((reply, index) => (
        <p key={index} class="bubble">
          {reply}
        </p>
      ))}
      <ol class="chat-matches small">
        {matched.map(({ pattern, that, topic, ...source }, index) => (
          <li key={index}>
            <span class="muted">{index === 0 ? "Matched" : "then"}</span>
            <code>{pattern}</code>
            {that !== "*" && <span class="muted">after “{that}”</span>}
            {topic !== "*" && <span class="muted">on “{topic}”</span>}
            {source.file && <Source {...source} open={open} />}
          </li>
        ))}
        {matched.length === 0 && <li class="muted">No pattern matched, so this is its fallback.</li>}
        {responder && <li class="muted">In the game, the responder “{responder}” would be asked.</li>}
      </ol>
      {failures.map((text, index) => (
        <Failure key={index} text={text} />
      ))}
    </div>
  );
}
