import { useState } from "preact/hooks";
import { useEvent } from "./hooks.js";

/** What the editor shows. It is kept after the `#`, so that it can be linked to and Back works. */
export type Address = { file?: string; tab?: string; screen?: string };

export const linkTo = (address: Address) => `#${new URLSearchParams(address)}`;

const read = (): Address => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function useAddress(): [Address, (next: Address) => void] {
  const [address, setAddress] = useState(read);
  useEvent(window, "hashchange", () => setAddress(read()));

  function go(next: Address): void {
    location.hash = linkTo(next);
    setAddress(next);
  }

  return [address, go];
}
