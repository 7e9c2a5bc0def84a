// Sounds are synthesised, so there are no files to load.

import { preferences } from "./storage.js";

/** Each sound is notes of [start in seconds, pitch in hertz, length in seconds]. */
const SOUNDS = {
  roll: [
    [0, 900, 0.03],
    [0.06, 1400, 0.02],
    [0.15, 700, 0.03],
    [0.21, 1200, 0.02],
    [0.33, 800, 0.03],
    [0.41, 1000, 0.02],
  ],
  hold: [[0, 520, 0.05]],
  score: [
    [0, 660, 0.12],
    [0.09, 880, 0.2],
  ],
  bust: [
    [0, 294, 0.2],
    [0.18, 247, 0.2],
    [0.36, 185, 0.45],
  ],
  lucky: [
    [0, 784, 0.1],
    [0.08, 988, 0.1],
    [0.16, 1319, 0.35],
  ],
  turn: [
    [0, 784, 0.15],
    [0.13, 1047, 0.3],
  ],
  win: [
    [0, 523, 0.2],
    [0.14, 659, 0.2],
    [0.28, 784, 0.2],
    [0.42, 1047, 0.6],
  ],
};

/** @type {AudioContext | undefined} */
let audio;

// Browsers refuse sound and vibration until the page has been touched.
const touched = () => navigator.userActivation?.hasBeenActive ?? true;

/** @param {keyof typeof SOUNDS} name */
export function play(name) {
  if (!preferences().sound || !touched()) return;
  audio ??= new AudioContext();
  for (const [offset, frequency, length] of SOUNDS[name]) {
    const start = audio.currentTime + offset;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

/** The player is wanted. */
export function nudge() {
  play("turn");
  if (touched()) navigator.vibrate?.([60, 50, 60]);
}
