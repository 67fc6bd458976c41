// The page that an invitation opens. It takes the seat only when the user presses Join.

import { extent } from "../battleship/scene.js";
import { gameIcon } from "../common/art.js";
import { asApiError, newRequestKey } from "../requests/connection.js";
import { showErrorPage, linkButton, lobbyButton, watchButton } from "../common/error-page.js";
import { html, isEnabled, setEnabled } from "../common/dom.js";
import { openMatch } from "../common/links.js";
import { fetchMatch, joinMatch } from "../requests/matches.js";
import { nameField } from "../common/name-field.js";
import { saveSeat, savedSeat } from "../storage/saved-games.js";
import { nameOf, wasCalledOff } from "../common/match-status.js";
import { read, remove, write } from "../storage/json.js";
import { duration, joinWithAnd, asSentence, describeRules } from "../common/words.js";

/** @typedef {import("../requests/matches.js").Match} Match */
/** @typedef {import("../requests/matches.js").JoinRequest} JoinRequest */

const PENDING_JOIN_PREFIX = "battleship.joining.v1.";

/**
 * @param {import("../common/start.js").PageContext} pageContext
 * @param {string} id
 * @param {string} invite
 */
export async function showInvitation({ page, signal }, id, invite) {
  const storageKey = `${PENDING_JOIN_PREFIX}${id}.${invite}`;

  /** Returns to a seat that this browser has taken, perhaps in another tab. */
  function resume() {
    const seat = savedSeat(id);
    if (seat?.you === 2) openMatch({ id, key: seat.key }, "replaceState");
    else if (seat) showOwnInvitation(page, id);
    return Boolean(seat);
  }

  /**
   * Stores the request until the server answers. If the answer is lost, only an identical request
   * gets the same seat again.
   * @param {string} name
   * @returns {Promise<string>} An error to show in the form, or the empty string.
   */
  async function join(name) {
    if (resume()) return "";
    /** @type {JoinRequest} */
    const joinRequest = read("localStorage", storageKey) ?? {
      requestKey: newRequestKey(),
      fields: { invite, name },
    };
    write("localStorage", storageKey, joinRequest);
    try {
      const match = await joinMatch(id, joinRequest, signal);
      saveSeat(match, match.key);
      remove("localStorage", storageKey);
      openMatch({ id, key: match.key }, "replaceState");
    } catch (error) {
      const { status, message } = asApiError(error);
      // Keep the request after a server error, because an earlier attempt may have taken the seat.
      if (status < 500) remove("localStorage", storageKey);
      if (status === 403)
        showErrorPage(page, asSentence(message), "", [watchButton(id), lobbyButton()]);
      else if (status === 409) showClosed(page, await fetchMatch({ id }, signal));
      else return asSentence(message);
    }
    return "";
  }

  if (resume()) return;
  const match = await fetchMatch({ id }, signal);
  const hasPendingJoin = read("localStorage", storageKey) !== null;
  if (match.state !== "waiting" && !hasPendingJoin) return showClosed(page, match);
  const form = invitationForm(match, join);
  page.className = "lobby invitation";
  page.append(form);
  if (hasPendingJoin) form.requestSubmit();
}

/** @type {(page: HTMLElement, id: string) => void} */
function showOwnInvitation(page, id) {
  const detail = "It is for your friend to open. To play both sides, open it in a private window.";
  const back = linkButton("Back to your match", `#/matches/${id}`);
  showErrorPage(page, "This is your own invitation.", detail, [back]);
}

/** @type {(page: HTMLElement, match: Match) => void} */
function showClosed(page, match) {
  if (wasCalledOff(match)) {
    showErrorPage(page, "This match was called off.", "Ask for a new invitation.", [lobbyButton()]);
  } else {
    const detail = "If it is yours, use the browser that took it, or the seat's own link.";
    showErrorPage(page, "The seat is taken.", detail, [watchButton(match.id), lobbyButton()]);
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
    `The board is ${extent(rules).slice(0, rules.dims).join(" × ")}.`,
    `The fleet is ${joinWithAnd(rules.fleet)}.`,
    describeRules(rules),
    seconds ? `You have ${duration(seconds)} to place, and for each shot.` : "There is no clock.",
  ];
  const notice = html("p", { class: "notice error", role: "alert" });
  const accept = html("button", { class: "primary" }, "Join the match");
  const form = html(
    "form",
    { class: "card", "aria-label": "Invitation" },
    gameIcon("battleship"),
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
