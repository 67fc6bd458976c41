// Input handling that every page shares: double taps and key presses.

const DOUBLE_TAP_MS = 500;
/**
 * Two presses this close together are a double tap. This is less than a cell's width, so a quick
 * tap on the next cell still counts.
 */
const SAME_SPOT_PX = 14;
/** Replaces `SAME_SPOT_PX` when the control that was pressed first has disappeared. */
const SAME_AREA_PX = 48;

/** @typedef {{control: Element, time: number, x: number, y: number, byKey: boolean}} Press */

/**
 * @param {Press} first
 * @param {Press} second
 */
function isRepeatPress(first, second) {
  if (second.time - first.time > DOUBLE_TAP_MS || first.byKey !== second.byKey) return false;
  if (first.control === second.control) return !second.control.hasAttribute("data-repeats");
  const hasDisappeared = first.control.getClientRects().length === 0;
  if (second.byKey) return hasDisappeared;
  const distance = Math.hypot(second.x - first.x, second.y - first.y);
  return distance < (hasDisappeared ? SAME_AREA_PX : SAME_SPOT_PX);
}

/**
 * Ignores the second press of a double tap, double click or double Enter, whatever it lands on.
 * Give a control the attribute `data-repeats` if people should be able to press it rapidly.
 */
export function ignoreDoubleTaps() {
  /** @type {Press | null} */
  let last = null;

  /** @param {MouseEvent} event */
  function onPress(event) {
    if (!(event.target instanceof Element)) return;
    const control = event.target.closest("button, a, summary");
    const { timeStamp: time, clientX: x, clientY: y } = event;
    const press = { control: control ?? event.target, time, x, y, byKey: event.detail === 0 };
    if (last && isRepeatPress(last, press)) {
      event.preventDefault();
      event.stopPropagation();
      // Keep ignoring rapid presses, so that none reaches the control that replaced the first.
      if (control !== last.control) last.time = time;
    } else if (event.type === "click") {
      last = control && press;
    }
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key !== "Enter" && event.key !== " ") last = null;
    else if (event.key === "Enter" && event.repeat) event.preventDefault();
  }

  // `mousedown` is filtered too, because it moves the focus and opens drop-down lists.
  addEventListener("mousedown", onPress, { capture: true });
  addEventListener("click", onPress, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
}

/**
 * The key's name, with a letter in lower case. A letter of another alphabet counts as the Latin
 * letter on the same key.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, code }) {
  if ([...key].length > 1) return key;
  const latin = /\P{ASCII}/u.test(key) ? code.match(/^Key(\w)$/)?.[1] : undefined;
  return (latin ?? key).toLowerCase();
}

/**
 * Calls `action` for each key press until `signal` aborts. It skips shortcuts with Ctrl, Alt or
 * Meta, keys pressed in an input, and the keys with which a focused box scrolls.
 * @param {AbortSignal} signal
 * @param {(event: KeyboardEvent) => void} action
 */
export function onKeys(signal, action) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const { target, key } = event;
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    // The news is short, so it leaves the arrow keys to the game.
    const box = key.startsWith("Page") ? ".scrolls" : key.startsWith("Arrow") && ".log";
    const scrolls =
      box &&
      target instanceof Element &&
      target.matches(box) &&
      target.scrollHeight > target.clientHeight;
    if (!hasModifier && !scrolls && !(target instanceof HTMLInputElement)) action(event);
  };
  document.addEventListener("keydown", listener, { signal });
}

/** Hints mention taps on a touch screen, and keys elsewhere. */
export function isTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}
