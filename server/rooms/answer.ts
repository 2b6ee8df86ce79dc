import type { Client, MessageContext } from "@colyseus/core";

/** For a handler to return. A plain message has no reply, so an SDK that makes no requests is sent one of the same type. */
export function answer<Reply>(client: Client, type: string, { id }: MessageContext, reply: Reply): Reply {
  if (id === undefined && reply !== undefined) client.send(type, reply);
  return reply;
}
