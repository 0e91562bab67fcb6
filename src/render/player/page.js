// The page of `--html`: the player beside the script.

import { Player } from "./player.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {import("./types.ts").PageData} */
const page = JSON.parse(byId("data").textContent);

document.title = `${page.title} · gridspin`;
byId("title").textContent = page.title;
byId("failure").textContent = page.failure?.report ?? "";
byId("failure").hidden = !page.failure;

const listing = byId("script");
const lines = page.script.map(([number, text]) => {
  const element = listing.appendChild(document.createElement("div"));
  element.textContent = text;
  element.dataset.number = String(number);
  element.classList.toggle("failed", number === page.failure?.line);
  const first = page.run.frames.findIndex((frame) => frame.line === number);
  element.classList.toggle("ran", first >= 0);
  if (first >= 0) element.onclick = () => player.jump(first);
  return { number, element };
});

const player = new Player(byId("player"), document.documentElement, (frame) => {
  for (const { number, element } of lines) {
    // `scrollIntoView` would scroll a small screen away from the grid as well.
    const isCurrent = element.classList.toggle("current", number === frame?.line);
    if (isCurrent) listing.scrollTop = element.offsetTop - listing.clientHeight / 2;
  }
});
player.load(page.run);
