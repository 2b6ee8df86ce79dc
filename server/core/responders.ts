import type { Question, Responder } from "../sim/features/chat/responder.js";
import type { Zone } from "../sim/zone.js";

/** Passes a zone's questions to the game's responders. Each answer comes back through `act`, like a command. */
export function connectResponders(
  zone: Zone,
  responders: ReadonlyMap<string, Responder>,
  act: (change: () => void) => void,
): void {
  const { questions } = zone;
  if (!questions) return;
  const calls = new Map<Question, AbortController>();
  questions.settled.on((question) => {
    const call = calls.get(question);
    calls.delete(question);
    // The game's own listeners must not run in the middle of a step.
    queueMicrotask(() => call?.abort());
  });
  questions.asked.on(async (question) => {
    const call = new AbortController();
    calls.set(question, call);
    const outcome = await Promise.resolve()
      .then(() => responders.get(question.responder)!.respond(question, call.signal))
      .then(
        (answer) => ({ answer }),
        (error) => ({ failure: error instanceof Error ? error.message : String(error) }),
      );
    if (!calls.delete(question)) return;
    act(() => {
      questions.answer(question, outcome);
      zone.settle();
    });
  });
}
