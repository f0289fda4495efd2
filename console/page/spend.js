// Spend over time: a bar for each day, stacked by agent, and the totals.

import { api } from "./api.js";
import { button, colour, el, redraw } from "./dom.js";

const count = (value) => value.toLocaleString([], { notation: "compact", maximumFractionDigits: 1 });
const MEASURES = {
  turns: ["Turns", count],
  tool_calls: ["Tools", count],
  time: ["Time", (seconds) => (seconds < 90 ? `${Math.round(seconds)} s` : `${count(seconds / 60)} min`)],
  tokens: ["Tokens", count],
  cost: ["Cost", (dollars) => `$${dollars.toFixed(2)}`],
};

const sum = (values) => values.reduce((total, value) => total + (value ?? 0), 0);

export function spend(main, refresh) {
  let measure = "turns";
  const choice = ([name, [label]]) => {
    const pick = button(label, name, () => ((measure = name), refresh()));
    pick.setAttribute("aria-pressed", name === measure);
    return pick;
  };
  return async () => {
    const data = await api("spend");
    redraw(main, [data, measure], () => [
      el("section.card", {}, el(".actions", {}, Object.entries(MEASURES).map(choice)), chart(data, measure)),
      el("section.card", {}, el("h2", {}, `The last ${data.days.length} days`), totals(data)),
    ]);
  };
}

function chart({ days, agents }, measure) {
  const format = MEASURES[measure][1];
  const stacks = days.map((_, day) => Object.values(agents).map((spent) => spent[day][measure] ?? 0));
  const highest = Math.max(...stacks.map(sum)) || 1;
  const column = (stack, day) => {
    const mark = measure === "cost" && Object.values(agents).some((spent) => spent[day].estimated) ? "~" : "";
    const date = new Date(days[day] * 1000);
    const parts = stack.map((value, index) => el("i", { style: { ...colour(index), height: `${(11 * value) / highest}rem` } }));
    return el(
      ".day",
      { title: `${date.toISOString().slice(0, 10)} (UTC): ${mark}${format(sum(stack))}` },
      el("small.amount", {}, sum(stack) > 0 && mark + format(sum(stack))),
      parts,
      el("small", {}, date.getUTCDate()),
    );
  };
  return el(".chart", { role: "img", "aria-label": `${MEASURES[measure][0]} for each day` }, stacks.map(column));
}

function totals({ agents }) {
  const cell = (spent, measure) => {
    const used = spent.filter((day) => day.turns);
    const known = used.filter((day) => day[measure] !== null);
    if (used.length && !known.length) return "unknown";
    const isFloor = ["tokens", "cost"].includes(measure) && (known.length < used.length || used.some((day) => day.partial));
    const mark = measure === "cost" && used.some((day) => day.estimated) ? " (estimated)" : "";
    return (isFloor ? "≥ " : "") + MEASURES[measure][1](sum(known.map((day) => day[measure]))) + mark;
  };
  const row = ([name, spent], index) =>
    el(
      "tr",
      {},
      el("th", {}, el("i.swatch", { style: colour(index) }), name),
      Object.keys(MEASURES).map((measure) => el("td", {}, cell(spent, measure))),
    );
  const headings = Object.values(MEASURES).map(([label]) => el("th", {}, label));
  return el("table", {}, el("tr", {}, el("th", {}, "Agent"), headings), Object.entries(agents).map(row));
}
