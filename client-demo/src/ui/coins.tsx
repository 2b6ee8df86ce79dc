import { coinUrl } from "../pictures.js";

export const Coins = ({ coins }: { coins: [coin: string, count: number][] }) => (
  <span class="coins">
    {coins.map(([coin, count]) => (
      <span key={coin}>
        <img src={coinUrl(coin)} alt="" />
        {count} {coin}{" "}
      </span>
    ))}
  </span>
);
