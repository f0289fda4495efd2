// Picks the view by the address, keeps it fresh, and handles the keyboard.

import { api, takeToken } from "./api.js";
import { chat } from "./chat.js";
import { address, complain, el, redraw } from "./dom.js";
import { file } from "./file.js";
import { map } from "./map.js";
import { result } from "./result.js";
import { spend } from "./spend.js";
import { agents, approvals, incidents } from "./team.js";

// A view takes the element to fill, and returns the function that refreshes it.
const TABS = { chat, agents, approvals, incidents, spend, map };
const VIEWS = { ...TABS, result, file };

let shown = {};
let latest = Promise.resolve();

async function draw() {
  takeToken();
  const [wanted, ...path] = location.hash.split("/").slice(1).map(decodeURIComponent);
  const name = Object.hasOwn(VIEWS, wanted) ? wanted : "chat";
  const team = await api("team");
  const counts = { approvals: team.approvals.length, incidents: team.incidents.length };
  document.title = counts.approvals ? `(${counts.approvals}) beekeep` : "beekeep";
  document.getElementById("me").textContent = team.me?.name ?? "read only";
  redraw(document.querySelector("nav"), [name, counts], () =>
    Object.keys(TABS).filter((view) => view !== "map" || team.repositories.length).map((view) =>
      el(
        "a",
        { href: address(view), "data-key": view, "aria-current": view === name && "page" },
        view,
        counts[view] > 0 && el("b.count", {}, counts[view]),
      ),
    ),
  );
  if (shown.name !== name) {
    const main = el(`main.${name}`);
    document.querySelector("main").replaceWith(main);
    shown = { name, refresh: VIEWS[name](main, refresh) };
  }
  await shown.refresh(team, path);
}

// One at a time, so that an older answer never draws over a newer one.
function refresh() {
  latest = latest.then(draw).then(() => complain(null), complain);
  return latest;
}

function onKey(event) {
  const typing = event.target.matches("textarea, input");
  if (typing && event.key === "Escape") event.target.blur();
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const step = { j: 1, k: -1 }[event.key];
  if (/^[1-9]$/.test(event.key)) {
    document.querySelectorAll("nav a")[event.key - 1]?.click();
  } else if (step) {
    const threads = [...document.querySelectorAll(".threads a")];
    threads[threads.findIndex((link) => link.hasAttribute("aria-current")) + step]?.click();
  } else if (event.key === "/" || event.key === "n") {
    event.preventDefault();
    const boxes = [...document.querySelectorAll("textarea")].filter((box) => box.offsetParent);
    boxes.at(event.key === "n" ? 0 : -1)?.focus();
  }
}

addEventListener("hashchange", refresh);
addEventListener("keydown", onKey);

for (let seen = 0; ; ) {
  await refresh();
  await new Promise((resolve) => setTimeout(resolve, document.hidden ? 5000 : 100));
  seen = await api(`news/${seen}`).catch(() => new Promise((resolve) => setTimeout(resolve, 2000, 0)));
}
