// The time left in a round or an arena. Only the server decides that time is up.

/** @import {Tournament} from "./event.js" */

import { serverNow } from "../shell/session.js";
import { h } from "../ui/dom.js";
import { countdown } from "../ui/words.js";

const HURRY = 60;

/** It ticks for as long as it is on the page. @param {Tournament} event */
export function timeLeft({ status, ends_at, seconds_left, awaiting_advance }) {
  if (status !== "running" || awaiting_advance || (!ends_at && seconds_left === null)) return null;
  const element = h("span", { class: "time-left", role: "timer", "aria-label": "Time left" });
  const tick = () => {
    const seconds = ends_at ? (Date.parse(ends_at) - serverNow()) / 1000 : seconds_left;
    element.textContent = seconds > 0 ? countdown(Math.ceil(seconds)) : "Time is up";
    element.classList.toggle("hurry", seconds <= HURRY);
  };
  const timer = setInterval(() => (element.isConnected ? tick() : clearInterval(timer)), 500);
  tick();
  return element;
}
