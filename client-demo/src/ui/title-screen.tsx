import { useEffect, useRef } from "preact/hooks";
import { STAND_IN_SHEETS } from "../pictures.js";
import { MAX_NAME_LENGTH } from "../protocol.js";
import { knownName } from "../session/join.js";

interface Props {
  isJoining: boolean;
  error: string;
  onPlay(name: string): void;
}

export function TitleScreen({ isJoining, error, onPlay }: Props) {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.focus(), [isJoining]);

  function submit(event: Event): void {
    event.preventDefault();
    onPlay(field.current!.value.trim());
  }

  return (
    <div class="title-screen">
      <div class="street">
        {STAND_IN_SHEETS.map((url, index) => (
          <div key={url} class="passer-by" style={{ backgroundImage: `url(${url})`, "--place": index }} />
        ))}
      </div>
      <h1>Populace</h1>
      <p class="motto">A small world that gets on with its day.</p>
      <form class="panel" onSubmit={submit}>
        <label for="name">What is your name?</label>
        <div class="row">
          <input
            id="name"
            ref={field}
            defaultValue={knownName() ?? ""}
            maxLength={MAX_NAME_LENGTH}
            required
            disabled={isJoining}
            autocomplete="off"
            spellcheck={false}
          />
          <button type="submit" class="primary" disabled={isJoining}>
            {isJoining ? "Joining…" : "Play"}
          </button>
        </div>
        <p role="alert">{error}</p>
      </form>
    </div>
  );
}
