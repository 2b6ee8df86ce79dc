import { useRef } from "preact/hooks";
import type { BagState, SheetState } from "../protocol.js";
import { describePrice, wealthOf } from "../session/money.js";
import { addressOf } from "../session/narrate.js";
import { ActionButton } from "./action-button.js";
import { Coins } from "./coins.js";
import { useSteadyRows } from "./hooks.js";
import { ItemRow, type Receiver, type Run, stacksOf } from "./item-row.js";
import { Meter } from "./meter.js";

interface Props {
  bag: BagState;
  sheet: SheetState;
  receiver?: Receiver;
  /** The ids of the items that `use` does something with. */
  usable?: string[];
  run: Run;
}

/** The coins as they are carried, dearest first, and what they come to as a shop counts them. */
function Purse({ bag }: { bag: BagState }) {
  const { coinValues } = bag;
  const coins = [...bag.coins.entries()].sort(([one], [other]) => coinValues.get(other)! - coinValues.get(one)!);
  const total = describePrice(wealthOf(bag, coinValues), coinValues);
  const isPlain = total === coins.map(([coin, count]) => `${count} ${coin}`).join(", ");
  if (coins.length === 0) return <p class="wealth faint">No coins.</p>;
  return (
    <p class="wealth">
      <Coins coins={coins} />
      {!isPlain && <small class="faint">In all: {total}</small>}
    </p>
  );
}

function CoinGift({ bag, receiver, run }: { bag: BagState; receiver: Receiver; run: Run }) {
  const field = useRef<HTMLInputElement>(null);
  const coins = useSteadyRows(new Map(bag.coins.entries()));
  // While the field has the focus, the game hears no keys.
  const leaveField = () => field.current!.closest<HTMLElement>(".tool")!.focus({ preventScroll: true });

  function give(coin: string): void {
    const input = field.current!;
    if (!input.reportValidity()) return;
    if (document.activeElement === input) leaveField();
    run(`give ${input.valueAsNumber} ${coin} to ${addressOf(receiver.id)}`);
  }

  if (coins.length === 0) return null;
  return (
    <div class="row coin-gift">
      Give
      <input
        ref={field}
        aria-label="How many coins"
        type="number"
        min={1}
        max={999_999_999}
        defaultValue="1"
        required
        onKeyDown={({ key }) => key === "Escape" && leaveField()}
      />
      {coins.map(({ key: coin, isGone }) => (
        <ActionButton key={coin} label={`Give ${coin} to ${receiver.name}`} isOff={isGone} onPress={() => give(coin)}>
          {coin}
        </ActionButton>
      ))}
    </div>
  );
}

export function BagPanel({ bag, sheet, receiver, usable, run }: Props) {
  const rows = useSteadyRows(stacksOf(bag));
  return (
    <section class="bag">
      <h2>Bag {receiver && <small class="receiver">· giving to {receiver.name}</small>}</h2>
      <Meter kind="load" label="Load" value={sheet.load} most={sheet.capacity} />
      {rows.length === 0 && <p class="faint">No items yet. Shops sell them, and foes drop them.</p>}
      <ul>
        {rows.map(({ key, row, isGone }) => (
          <ItemRow
            key={key}
            stack={row}
            coinValues={bag.coinValues}
            isGone={isGone}
            isUsable={usable?.includes(key)}
            receiver={receiver}
            run={run}
          />
        ))}
      </ul>
      {receiver && <CoinGift bag={bag} receiver={receiver} run={run} />}
      <Purse bag={bag} />
    </section>
  );
}
