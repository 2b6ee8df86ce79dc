import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { LiveCommand, LiveResult, ZoneReport } from "../../../server/protocol/editor-live.js";
import { messageOf, post, request } from "../api.js";

const LOOK_MS = 250;
const RETRY_MS = 1500;
const OUTCOME_MS = 10_000;

export interface Watch {
  report?: ZoneReport;
  /** Why the report is out of date. */
  trouble?: string;
  /** What came of the latest order. */
  outcome?: { message: string; isRefused: boolean };
  /** Both give nothing if they are refused. */
  order(order: LiveCommand): Promise<LiveResult | undefined>;
  /** `seen` is the world's time when the builder chose. */
  setClock(time: string, seen: number): Promise<LiveResult | undefined>;
}

/** Keeps looking at a zone, which keeps it awake, for as long as the component is there. */
export function useWatch(zone: string, selected: string | undefined, find: string): Watch {
  const watcher = useMemo(() => Math.random().toString(36).slice(2), []);
  const [report, setReport] = useState<ZoneReport>();
  const [trouble, setTrouble] = useState<string>();
  const [outcome, setOutcome] = useState<Watch["outcome"]>();
  const latestLook = useRef<Promise<unknown>>(Promise.resolve());
  const unanswered = useRef(new Set<string>()).current;

  useEffect(() => {
    let isWanted = true;
    let timer: number | undefined;
    async function look(): Promise<void> {
      const looking = post<ZoneReport>("/live/look", { zone, watcher, selected, find });
      latestLook.current = looking;
      const seen = await looking.catch(messageOf);
      if (!isWanted) return;
      const hasFailed = typeof seen === "string";
      setTrouble(hasFailed ? seen : undefined);
      if (!hasFailed) setReport(seen);
      timer = window.setTimeout(look, hasFailed ? RETRY_MS : LOOK_MS);
    }
    void look();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [zone, selected, find, outcome]);

  useEffect(() => {
    const body = JSON.stringify({ zone, watcher, do: "leave" });
    const init = { method: "POST", headers: { "Content-Type": "application/json" }, body, keepalive: true };
    // If this is lost, the watch lapses by itself.
    const leave = () => void request("/live/order", init).catch(() => {});
    addEventListener("pagehide", leave);
    return () => {
      removeEventListener("pagehide", leave);
      // A look that arrived later would begin the watch again.
      latestLook.current.then(leave, leave);
    };
  }, [zone]);

  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), OUTCOME_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function send(route: string, body: object): Promise<LiveResult | undefined> {
    // Someone who presses again because the answer is slow still means it once.
    const key = JSON.stringify(body);
    if (unanswered.has(key)) return undefined;
    unanswered.add(key);
    try {
      const receipt = await post<LiveResult>(route, body);
      setOutcome({ message: receipt.message, isRefused: false });
      return receipt;
    } catch (error) {
      setOutcome({ message: messageOf(error), isRefused: true });
      return undefined;
    } finally {
      unanswered.delete(key);
    }
  }

  return {
    report,
    trouble,
    outcome,
    order: (order) => send("/live/order", { zone, watcher, ...order }),
    setClock: (time, seen) => send("/live/clock", { time, seen }),
  };
}
