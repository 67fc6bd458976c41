// The "Your name" field. The browser remembers the name for the next match.

import { html } from "./dom.js";
import { read, write } from "../storage/json.js";

const STORAGE_KEY = "battleship.name.v1";
const MAX_NAME_LENGTH = 40;

export function nameField() {
  const value = read("localStorage", STORAGE_KEY);
  const input = html("input", {
    name: "name",
    value,
    maxlength: MAX_NAME_LENGTH,
    autocomplete: "nickname",
    placeholder: `Up to ${MAX_NAME_LENGTH} characters`,
  });
  input.addEventListener("input", () => write("localStorage", STORAGE_KEY, input.value));
  return html("label", { class: "wide" }, "Your name", input);
}
