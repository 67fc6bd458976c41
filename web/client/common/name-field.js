// The name under which this browser's owner plays people.

import { html } from "./dom.js";
import { read, write } from "../storage/json.js";

const STORAGE_KEY = "battleship.name.v1";
const LONGEST = 40;

export function nameField() {
  const value = read("localStorage", STORAGE_KEY);
  const input = html("input", {
    name: "name",
    value,
    maxlength: LONGEST,
    autocomplete: "nickname",
    placeholder: `Up to ${LONGEST} characters`,
  });
  input.addEventListener("input", () => write("localStorage", STORAGE_KEY, input.value));
  return html("label", { class: "wide" }, "Your name", input);
}
