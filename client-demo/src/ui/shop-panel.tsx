import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { iconUrl } from "../pictures.js";
import type { BagState, ItemState, ShopState, WareState } from "../protocol.js";
import { inCoins, wealthOf } from "../session/money.js";
import { ActionButton } from "./action-button.js";
import { stack } from "./bag-panel.js";
import { Coins } from "./coins.js";
import { keepFocus } from "./hooks.js";
import { factsOf, type Run } from "./item-row.js";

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
  return (
    <ul>
      {wares.size === 0 && <li class="faint">Nothing is for sale.</li>}
      {[...wares.entries()].map(([key, ware]) => {
        const { name, value, slot, count = Number.POSITIVE_INFINITY } = ware;
        const obstacle = count === 0 ? "sold out" : value > wealth ? "can't afford" : undefined;
        const note = ware.count ? `${ware.count} left` : undefined;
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
  const rows = stack([...bag.items.entries()].filter(([key]) => offers.has(key)));
  return (
    <ul>
      {rows.length === 0 && <li class="faint">You carry nothing that this shop buys.</li>}
      {rows.map(({ id, item, count }) => (
        <Row
          key={item.equipped ? id : item.item}
          item={item}
          note={item.equipped ? "equipped" : `you have ${count}`}
          price={inCoins(offers.get(id)!, coinValues)}
        >
          <ActionButton label={`Sell ${item.name}`} onPress={() => run(`sell ${id}`)}>
            Sell
          </ActionButton>
        </Row>
      ))}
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
