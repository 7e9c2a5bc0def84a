// What the browser remembers. Where storage is refused or full, memory lasts for the page's life.

import { isEmbedded, PREFIX } from "../ui/address.js";

/** @param {() => Storage} storage */
function store(storage) {
  // An embedded view must not act, or see, as whoever is signed in.
  const open = () => {
    if (isEmbedded()) throw new Error("An embedded view remembers nothing.");
    return storage();
  };
  const memory = new Map();
  return {
    /** @param {string} key @returns {any} */
    get(key) {
      try {
        return memory.get(key) ?? JSON.parse(open().getItem(`dicehall${PREFIX}.${key}`) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {string} key @param {unknown} value */
    set(key, value) {
      try {
        open().setItem(`dicehall${PREFIX}.${key}`, JSON.stringify(value));
        memory.delete(key);
      } catch {
        memory.set(key, value);
      }
    },
  };
}

export const browserStorage = store(() => localStorage);

/** Forgotten when the tab is closed. */
export const tabStorage = store(() => sessionStorage);

/** @returns {{sound: boolean, pace: string, shortcuts: boolean}} */
export const preferences = () => ({
  sound: false,
  pace: "human",
  shortcuts: true,
  ...browserStorage.get("preferences"),
});
