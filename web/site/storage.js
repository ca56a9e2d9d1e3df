// What outlasts a reload. Each tab has its own copy, and a new tab starts from the latest.
// A level that was edited also lies on a shelf, so that no tab's work is lost to another's.

const STORES = /** @type {const} */ (["sessionStorage", "localStorage"]);
const SHELF = "keymaze-shelf-";

/** @param {string} key */
export function recall(key) {
  try {
    const [own, latest] = STORES.map((store) => window[store].getItem(`keymaze-${key}`));
    return JSON.parse(own ?? latest ?? "null");
  } catch {
    return null;
  }
}

/**
 * False if the browser refuses.
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    for (const store of STORES) window[store].setItem(`keymaze-${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @type {(id: string, work: unknown) => boolean} False if the browser refuses. */
export function shelve(id, work) {
  try {
    localStorage.setItem(SHELF + id, JSON.stringify({ time: Date.now(), work }));
    return true;
  } catch {
    return false;
  }
}

/** @returns {{time: number, work: unknown, remove: () => void}[]} The latest first. */
export function shelved() {
  const entries = Object.entries(localStorage).filter(([key]) => key.startsWith(SHELF));
  const levels = entries.map(([key, json]) => ({ ...JSON.parse(json), remove: () => localStorage.removeItem(key) }));
  return levels.sort((one, other) => other.time - one.time);
}
