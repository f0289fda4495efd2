// What became of one message: each agent's verdict, and every step after it.

import { api } from "./api.js";
import { button, el, empty, when } from "./dom.js";

export async function showTimeline(id) {
  const stories = await api(`timeline/${id}`);
  const dialog = document.querySelector("dialog");
  dialog.replaceChildren(
    el(".meta", {}, el("h2", {}, "Timeline"), el("code", {}, id.slice(0, 12)), button("Close", "close", () => dialog.close())),
    ...(stories.length ? stories.map(story) : [empty("No agent has seen this message.")]),
  );
  dialog.showModal();
}

function story({ agent, state, steps }) {
  const step = ({ at, step, detail }) =>
    el("li", {}, when(at, true), el("b", {}, step.replaceAll("_", " ")), el("span", {}, detail.replace(/([0-9a-f]{12})[0-9a-f]{52}/, "$1")));
  return el("section", {}, el("h3", {}, `${agent}: ${state ?? "not a request"}`), el("ol.steps", {}, steps.map(step)));
}
