// An invitation. Opening it takes nothing: only the person's own "Join" does.

import { emblem } from "../common/art.js";
import { asRefusal, newRequestKey } from "../requests/connection.js";
import { showDeadEnd, wayTo, wayToLobby, wayToWatch } from "../common/error-page.js";
import { html, isEnabled, setEnabled } from "../common/dom.js";
import { openMatch } from "../common/links.js";
import { fetchMatch, joinMatch } from "../requests/matches.js";
import { nameField } from "../common/name-field.js";
import { rememberSeat, savedSeat } from "../storage/saved-games.js";
import { nameOf, wasCalledOff } from "../common/match-status.js";
import { read, remove, write } from "../storage/json.js";
import { duration, listed, sentence, rulesOfPlay } from "../common/words.js";

/** @typedef {import("../requests/matches.js").Match} Match */
/** @typedef {import("../requests/matches.js").Joining} Joining */

const UNANSWERED_PREFIX = "battleship.joining.v1.";

/**
 * @param {import("../common/start.js").Visit} visit
 * @param {string} id
 * @param {string} invite
 */
export async function showInvitation({ page, signal }, id, invite) {
  const storageKey = `${UNANSWERED_PREFIX}${id}.${invite}`;

  /** Returns to a seat that this browser has taken, perhaps in another tab. */
  function resume() {
    const seat = savedSeat(id);
    if (seat?.you === 2) openMatch({ id, key: seat.key }, "replaceState");
    else if (seat) showOwnInvitation(page, id);
    return Boolean(seat);
  }

  /**
   * The request is stored until it is answered, since only the very same one gets the seat again.
   * @param {string} name
   * @returns {Promise<string>} What to say, if the person may try again.
   */
  async function join(name) {
    if (resume()) return "";
    /** @type {Joining} */
    const joining = read("localStorage", storageKey) ?? {
      requestKey: newRequestKey(),
      fields: { invite, name },
    };
    write("localStorage", storageKey, joining);
    try {
      const match = await joinMatch(id, joining, signal);
      rememberSeat(match, match.key);
      remove("localStorage", storageKey);
      openMatch({ id, key: match.key }, "replaceState");
    } catch (error) {
      const { status, message } = asRefusal(error);
      // After a fault of the server's, an earlier try may still have taken the seat.
      if (status < 500) remove("localStorage", storageKey);
      if (status === 403) showDeadEnd(page, sentence(message), "", [wayToWatch(id), wayToLobby()]);
      else if (status === 409) showClosed(page, await fetchMatch({ id }, signal));
      else return sentence(message);
    }
    return "";
  }

  if (resume()) return;
  const match = await fetchMatch({ id }, signal);
  const wasConfirmed = read("localStorage", storageKey) !== null;
  if (match.state !== "waiting" && !wasConfirmed) return showClosed(page, match);
  const form = invitationForm(match, join);
  page.className = "lobby invitation";
  page.append(form);
  if (wasConfirmed) form.requestSubmit();
}

/** @type {(page: HTMLElement, id: string) => void} */
function showOwnInvitation(page, id) {
  const detail = "It is for your friend to open. To play both sides, open it in a private window.";
  const back = wayTo("Back to your match", `#/matches/${id}`);
  showDeadEnd(page, "This is your own invitation.", detail, [back]);
}

/** @type {(page: HTMLElement, match: Match) => void} */
function showClosed(page, match) {
  if (wasCalledOff(match)) {
    showDeadEnd(page, "This match was called off.", "Ask for a new invitation.", [wayToLobby()]);
  } else {
    const detail = "If it is yours, use the browser that took it, or the seat's own link.";
    showDeadEnd(page, "The seat is taken.", detail, [wayToWatch(match.id), wayToLobby()]);
  }
}

/**
 * @param {Match} match
 * @param {(name: string) => Promise<string>} join
 */
function invitationForm(match, join) {
  const { rules } = match.scene;
  const seconds = match.turn_seconds;
  const terms = [
    `The board is ${Array(rules.dims).fill(rules.size).join(" × ")}.`,
    `The fleet is ${listed(rules.fleet)}.`,
    rulesOfPlay(rules),
    seconds ? `You have ${duration(seconds)} to place, and for each shot.` : "There is no clock.",
  ];
  const notice = html("p", { class: "notice error", role: "alert" });
  const accept = html("button", { class: "primary" }, "Join the match");
  const form = html(
    "form",
    { class: "card", "aria-label": "Invitation" },
    emblem("battleship"),
    html("h2", {}, `${nameOf(match, 1)} invites you to Battleship`),
    html("p", { class: "muted" }, terms.join(" ")),
    html("div", { class: "fields" }, nameField()),
    notice,
    accept,
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!isEnabled(accept)) return;
    setEnabled(accept, false);
    notice.textContent = await join(String(new FormData(form).get("name")));
    setEnabled(accept, true);
  });
  return form;
}
