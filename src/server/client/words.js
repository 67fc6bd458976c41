// Small pieces of English.

const LIST = new Intl.ListFormat("en-GB");

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text */
export function sentence(text) {
  return capitalised(text).replace(/[^.!?]$/, "$&.");
}

/** @param {string[]} items */
export function listed(items) {
  return LIST.format(items);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Record<string, string>} options A game's. */
export function against({ computer }) {
  return computer ? `against ${computer}` : "";
}
