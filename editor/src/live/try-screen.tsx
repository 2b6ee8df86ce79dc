import type { ViewProps } from "../draft.js";
import type { ScreenProps } from "../views.js";
import { ChatTrial } from "./chat-trial.js";
import { FightTrial } from "./fight-trial.js";
import { WithWorld } from "./parts.js";

export const TryScreen = ({ open }: ScreenProps) => (
  <WithWorld>
    {(world) => (
      <div class="trials both">
        <ChatTrial personalities={world.personalities} open={open} />
        <FightTrial world={world} />
      </div>
    )}
  </WithWorld>
);

export const ChatTab = ({ draft: { id }, open }: ViewProps) => (
  <WithWorld key={id}>
    {({ personalities }) => (
      <div class="trials">
        <ChatTrial personalities={personalities.filter((other) => other === id)} open={open} />
      </div>
    )}
  </WithWorld>
);

export const FightTab = ({ draft: { id } }: ViewProps) => (
  <WithWorld key={id}>
    {(world) => (
      <div class="trials">
        <FightTrial world={world} npc={id} />
      </div>
    )}
  </WithWorld>
);
