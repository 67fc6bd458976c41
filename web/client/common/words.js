// Helpers that format English text.

const LIST = new Intl.ListFormat("en-GB");
/** @type {Record<string, string>} */
const TURNS = {
  alternate: "Turns alternate.",
  streak: "A hit earns another shot.",
  salvo: "A turn has one shot for each craft afloat, all fired together.",
  burst: "A turn has one shot for each craft afloat, each answered at once.",
};
/** @type {Record<string, string>} */
const ANSWERS = {
  hit: " Only hit or miss is told, never a sinking.",
  sunk: "",
  named: " Every hit names its craft.",
};

/** @param {string} text */
export function capitalise(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text */
export function asSentence(text) {
  return capitalise(text).replace(/[^.!?]$/, "$&.");
}

/** @param {Error} refusal The server's reason for refusing some options. */
export function describeRefusal({ message }) {
  return asSentence(message.replace(/`--size (\d+)`/, "size $1"));
}

/** @param {string[]} items */
export function joinWithAnd(items) {
  return LIST.format(items);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function countOf(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} chance From 0 to 1. Only exactly 0 or 1 is shown as 0% or 100%. */
export function percent(chance) {
  const whole = Math.round(100 * chance);
  return `${chance > 0 && chance < 1 ? Math.max(1, Math.min(whole, 99)) : whole}%`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds % 3600 === 0) return countOf(seconds / 3600, "hour");
  return seconds % 60 === 0 ? countOf(seconds / 60, "minute") : countOf(seconds, "second");
}

/** @param {{touching: boolean, turns: string, answers?: string}} rules */
export function describeRules({ touching, turns, answers = "sunk" }) {
  return `Crafts ${touching ? "may" : "never"} touch. ${TURNS[turns]}${ANSWERS[answers]}`;
}

/** @param {Record<string, string>} options */
export function against({ computer }) {
  return computer ? `against ${computer}` : "";
}

/** @param {string[]} crafts Crafts of one kind must be next to each other. */
export function listCrafts(crafts) {
  const entry = (/** @type {string} */ kind) => {
    const count = crafts.filter((other) => other === kind).length;
    return count > 1 ? `${kind} ×${count}` : kind;
  };
  return [...new Set(crafts)].map(entry).join(", ") || "none";
}
