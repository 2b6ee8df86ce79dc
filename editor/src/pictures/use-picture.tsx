import { useEffect, useRef, useState } from "preact/hooks";
import type { PictureReply, PictureRoutes } from "../../../server/protocol/editor-pictures.js";
import { messageOf, post } from "../api.js";
import type { Draft } from "../draft.js";

/** Keeps the last picture until the next is there. One request is out at a time, so a slider cannot flood the server. */
export function usePicture<Route extends keyof PictureRoutes>(
  route: Route,
  asks: PictureRoutes[Route]["asks"],
  draft?: Draft,
): Partial<PictureReply<PictureRoutes[Route]["gets"]>> {
  const [reply, setReply] = useState<Partial<PictureReply<PictureRoutes[Route]["gets"]>> & { to?: string }>({});
  const isOut = useRef(false);
  const body = { ...asks, draft: draft && { file: draft.file, text: draft.text }, drafts: draft?.others() };
  const to = JSON.stringify(body);
  useEffect(() => {
    if (isOut.current || reply.to === to) return;
    isOut.current = true;
    void post<typeof reply>(`/pictures/${route}`, body)
      .catch((error: unknown) => ({ picture: reply.picture, problem: messageOf(error) }))
      .then((next) => {
        isOut.current = false;
        setReply({ ...next, to });
      });
  }, [to, reply]);
  return reply;
}

export const Outdated = ({ problem }: { problem?: string }) =>
  problem ? (
    <p class="notice warning" role="status">
      What is worked out here may be out of date: {problem}
    </p>
  ) : null;
