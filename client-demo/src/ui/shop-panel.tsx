import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { iconUrl } from "../pictures.js";
import type { BagState, ItemState, ShopState, WareState } from "../protocol.js";
import { inCoins, wealthOf } from "../session/money.js";
import { ActionButton } from "./action-button.js";
import { Coins } from "./coins.js";
import { keepFocus, useSteadyRows } from "./hooks.js";
import { factsOf, type Run, stacksOf } from "./item-row.js";

const BATCH = 5;

interface Props {
  shop: ShopState;
  bag: BagState;
  run: Run;
}

interface RowProps {
  item: ItemState | WareState;
  note?: string;
  price: ReturnType<typeof inCoins>;
  /** Why it cannot be had. */
  obstacle?: string;
  children: ComponentChildren;
}

const Row = ({ item, note, price, obstacle, children }: RowProps) => (
  <li class={obstacle ? "item unavailable" : "item"}>
    <img src={iconUrl(item)} alt="" />
    <span class="goods">
      {item.name} {obstacle && <em>{obstacle}</em>}
      <small class="faint">{[...factsOf(item), note].filter(Boolean).join(" · ")}</small>
    </span>
    <Coins coins={price} />
    {children}
  </li>
);

function Wares({ shop: { wares, coinValues }, bag, run }: Props) {
  const wealth = wealthOf(bag, coinValues);
  const rows = useSteadyRows(new Map(wares.entries()));
  return (
    <ul>
      {rows.length === 0 && <li class="faint">Nothing is for sale.</li>}
      {rows.map(({ key, row: ware, isGone }) => {
        const { name, value, slot } = ware;
        const count = isGone ? 0 : (ware.count ?? Number.POSITIVE_INFINITY);
        const obstacle = count === 0 ? "sold out" : value > wealth ? "can't afford" : undefined;
        const note = ware.count && count ? `${count} left` : undefined;
        return (
          <Row key={key} item={ware} note={note} price={inCoins(value, coinValues)} obstacle={obstacle}>
            {!slot && (
              <ActionButton
                label={`Buy ${BATCH} × ${name}`}
                isOff={count < BATCH || value * BATCH > wealth}
                onPress={() => run(`buy ${key} ${BATCH}`)}
              >
                ×{BATCH}
              </ActionButton>
            )}
            <ActionButton label={`Buy ${name}`} isOff={Boolean(obstacle)} onPress={() => run(`buy ${key}`)}>
              Buy
            </ActionButton>
          </Row>
        );
      })}
    </ul>
  );
}

function Offers({ shop: { offers, coinValues }, bag, run }: Props) {
  const stacks = [...stacksOf(bag, (key) => offers.has(key))];
  const rows = useSteadyRows(
    new Map(stacks.map(([kind, stack]) => [kind, { ...stack, price: offers.get(stack.id)! }])),
  );
  return (
    <ul>
      {rows.map(({ key, row: { id, item, count, price }, isGone }) => (
        <Row
          key={key}
          item={item}
          note={item.equipped && !isGone ? "equipped" : `you have ${isGone ? 0 : count}`}
          price={inCoins(price, coinValues)}
          obstacle={isGone ? "none left" : undefined}
        >
          <ActionButton label={`Sell ${item.name}`} isOff={isGone} onPress={() => isGone || run(`sell ${id}`)}>
            Sell
          </ActionButton>
        </Row>
      ))}
      {stacks.length === 0 && <li class="faint">You carry nothing that this shop buys.</li>}
    </ul>
  );
}

export function ShopPanel(props: Props) {
  const { shop, bag } = props;
  const [side, setSide] = useState("Buy");
  return (
    <section class="shop panel" aria-label="Shop">
      <header>
        <div class="row" role="tablist">
          {["Buy", "Sell"].map((name) => (
            <button
              key={name}
              type="button"
              role="tab"
              aria-selected={side === name}
              onMouseDown={keepFocus}
              onClick={() => setSide(name)}
            >
              {name}
            </button>
          ))}
        </div>
        <p class="purse">
          <span class="faint">You have </span>
          <Coins coins={inCoins(wealthOf(bag, shop.coinValues), shop.coinValues)} />
        </p>
      </header>
      {side === "Buy" ? <Wares {...props} /> : <Offers {...props} />}
    </section>
  );
}
