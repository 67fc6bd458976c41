// What the person's fingers and keys mean, on every page.

const DOUBLE_TAP_MS = 500;
/** How far a finger strays between two halves. It is less than a cell, so the next cell still counts. */
const SAME_SPOT_PX = 14;
/** Where the first half's control has gone, the second is given less benefit of the doubt. */
const SAME_AREA_PX = 48;

/** @typedef {{control: Element, time: number, x: number, y: number, byKey: boolean}} Press */

/**
 * @param {Press} first
 * @param {Press} second
 */
function isSecondHalf(first, second) {
  if (second.time - first.time > DOUBLE_TAP_MS || first.byKey !== second.byKey) return false;
  if (first.control === second.control) return !second.control.hasAttribute("data-repeats");
  const hasGone = first.control.getClientRects().length === 0;
  if (second.byKey) return hasGone;
  const distance = Math.hypot(second.x - first.x, second.y - first.y);
  return distance < (hasGone ? SAME_AREA_PX : SAME_SPOT_PX);
}

/**
 * Drops the second half of each double tap, double click or double Enter, whatever it lands on.
 * A control that is meant to be pressed in quick succession has `data-repeats`.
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
    if (last && isSecondHalf(last, press)) {
      event.preventDefault();
      event.stopPropagation();
      // Drumming on a control that has gone must not reach its successor either.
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

  // The press itself would move the focus, or open a list of choices.
  addEventListener("mousedown", onPress, { capture: true });
  addEventListener("click", onPress, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
}

/**
 * Calls `action` for each plain key press that no field or scrolling box needs, until `signal` aborts.
 * @param {AbortSignal} signal
 * @param {(event: KeyboardEvent) => void} action
 */
export function onKeys(signal, action) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const { target } = event;
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    const scrolls =
      target instanceof Element &&
      target.matches(".scrolls") &&
      target.scrollHeight > target.clientHeight;
    if (!isChord && !scrolls && !(target instanceof HTMLInputElement)) action(event);
  };
  document.addEventListener("keydown", listener, { signal });
}

/** Whether to speak of taps rather than of keys. */
export function isTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}
