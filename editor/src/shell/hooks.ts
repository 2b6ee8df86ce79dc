import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf, reasonsOf } from "../api.js";

/** Listens for as long as the component is shown. */
export function useEvent<Kind extends Event>(target: EventTarget, type: string, listener: (event: Kind) => void): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const listen = (event: Event) => latest.current(event as Kind);
    target.addEventListener(type, listen);
    return () => target.removeEventListener(type, listen);
  }, [target, type]);
}

/** Asks again when `inputs` change, and drops a reply that comes too late. */
export function useReply<Reply>(ask: () => Promise<Reply>, inputs: unknown[]): { reply?: Reply; failure?: string } {
  const [outcome, setOutcome] = useState({});
  useEffect(() => {
    let isWanted = true;
    ask().then(
      (reply) => isWanted && setOutcome({ reply }),
      (error) => isWanted && setOutcome({ failure: messageOf(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, inputs);
  return outcome;
}

/** For something that a button starts, and the server may refuse. */
export function useAttempt() {
  const [state, setState] = useState<{ isBusy?: boolean; failure?: string }>({});
  async function attempt(work: () => Promise<unknown>): Promise<void> {
    if (state.isBusy) return;
    setState({ isBusy: true });
    setState(
      await work().then(
        () => ({}),
        (error) => ({ failure: reasonsOf(error) }),
      ),
    );
  }
  return { ...state, attempt };
}
