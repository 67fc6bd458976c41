// Short sounds for a hit, a sinking and the player's turn, and the button that mutes them.

import { read, write } from "../storage/json.js";
import { button, svg } from "./dom.js";

const STORAGE_KEY = "battleship.muted.v1";
const VOLUME = 0.12;
/** @type {Record<string, {wave: OscillatorType, hertz: number[], seconds: number}>} */
const SOUNDS = {
  hit: { wave: "sawtooth", hertz: [180], seconds: 0.14 },
  sunk: { wave: "sawtooth", hertz: [180, 130, 85], seconds: 0.16 },
  turn: { wave: "sine", hertz: [660, 880], seconds: 0.11 },
};

let isMuted = read("localStorage", STORAGE_KEY) === true;
/** @type {AudioContext | undefined} */
let audio;

/** @param {("hit" | "sunk" | "turn")[]} names They play one after another. */
export function playSounds(names) {
  if (isMuted || !audio) return;
  let start = audio.currentTime;
  for (const { wave, hertz, seconds } of names.map((name) => SOUNDS[name])) {
    for (const frequency of hertz) {
      const tone = new OscillatorNode(audio, { type: wave, frequency });
      const fade = new GainNode(audio);
      fade.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, start + seconds);
      tone.connect(fade).connect(audio.destination);
      tone.start(start);
      tone.stop((start += seconds));
    }
  }
}

/** @param {AbortSignal} signal The button leaves the header when this aborts. */
export function offerSound(signal) {
  const toggle = button(
    "",
    () => {
      isMuted = !isMuted;
      write("localStorage", STORAGE_KEY, isMuted);
      show();
    },
    { class: "sound", "aria-label": "Sound", title: "Sound" },
  );
  function show() {
    const mark = isMuted ? "M16 9l6 6m0-6l-6 6" : "M16 9a4 4 0 0 1 0 6m3-9a8 8 0 0 1 0 12";
    const icon = svg("path", { d: `M3 9h4l5-4v14l-5-4H3z${mark}` });
    toggle.replaceChildren(svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, icon));
    toggle.ariaPressed = String(!isMuted);
  }
  show();
  document.querySelector("header nav")?.before(toggle);
  signal.addEventListener("abort", () => toggle.remove());
}

/** A browser lets a page make sounds only if it asks during a press. */
export function allowSounds() {
  function allow() {
    if (isMuted || !window.AudioContext) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  }
  addEventListener("click", allow);
  addEventListener("keydown", allow);
}
