// Shows a link to share, both as text to copy and as a QR code.

import { asApiError } from "../requests/connection.js";
import { button, html, svg } from "../common/dom.js";
import { isLoopback, linkTo } from "../common/links.js";
import { IS_STATIC_SITE } from "../common/where.js";
import { fetchQrCode } from "../requests/matches.js";

/** The width of the blank border that a scanner needs, in QR modules. */
const MARGIN = 4;
const LOOPBACK_NOTE =
  "This link works on this machine alone. For another device, open this page at the machine's " +
  (IS_STATIC_SITE ? "network address." : "network address, with the server listening there.");

/** @param {string[]} rows */
function qrCode(rows) {
  const side = rows.length + 2 * MARGIN;
  const modules = rows.flatMap((row, y) =>
    [...row.matchAll(/#+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const viewBox = `${-MARGIN} ${-MARGIN} ${side} ${side}`;
  const attributes = { viewBox, role: "img", "aria-label": "The link as a QR code" };
  return svg("svg", attributes, svg("path", { d: modules.join("") }));
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // `navigator.clipboard` does not exist on a page served over plain HTTP.
    field.select();
    return document.execCommand("copy");
  }
}

/**
 * @param {string} name
 * @param {string} link
 * @param {AbortSignal} signal
 */
export function linkBox(name, link, signal) {
  const field = html("input", { readonly: true, value: link, "aria-label": name });
  field.addEventListener("focus", () => field.select());
  const outcome = html("p", { class: "outcome", "aria-live": "polite" });
  async function onCopy() {
    outcome.textContent = (await copy(field)) ? "Copied." : "Copy the selected link yourself.";
  }
  const code = html("div", { class: "qr" });
  fetchQrCode(link, signal).then(
    ({ rows }) => code.append(qrCode(rows)),
    (error) => code.replaceWith(html("p", {}, `No QR code: ${asApiError(error).message}.`)),
  );
  return html(
    "div",
    { class: "link-box" },
    html("div", { class: "toolbar" }, field, button("Copy", onCopy, { class: "primary" })),
    outcome,
    code,
    isLoopback() && html("p", { class: "muted" }, LOOPBACK_NOTE),
  );
}

/**
 * The spectators' link and the seat's link. Each is in the document only while its section is open.
 * @param {import("../requests/matches.js").MatchAccess} access
 * @param {AbortSignal} signal
 */
export function matchLinks({ id, key }, signal) {
  /** @type {(summary: string, about: string, name: string, link: string) => HTMLElement} */
  function collapsibleLink(summary, about, name, link) {
    const container = html("div");
    const element = html(
      "details",
      {},
      html("summary", {}, summary),
      html("p", {}, about),
      container,
    );
    let opening = new AbortController();
    element.addEventListener("toggle", () => {
      opening.abort();
      opening = new AbortController();
      const whileOpen = AbortSignal.any([signal, opening.signal]);
      container.replaceChildren(element.open ? linkBox(name, link, whileOpen) : "");
    });
    return element;
  }
  const watchNote = "Anyone with this link can watch, and sees no fleet before the end.";
  const seatNote = "Keep this link to yourself: whoever has it sees your fleet and plays for you.";
  return html(
    "div",
    { class: "links" },
    collapsibleLink("Let others watch", watchNote, "Spectators' link", linkTo("watch", id)),
    key
      ? collapsibleLink("Go on from another device", seatNote, "Your link", linkTo("seat", id, key))
      : null,
  );
}
