// A repository's zones as a map: area is size, and colour is the owner.

import { api } from "./api.js";
import { composer } from "./chat.js";
import { address, colour, el, redraw } from "./dom.js";

const FRESH_MS = 30_000;

export function map(main) {
  let loaded = {};
  let zone, owner;
  const [drawing, details] = [el("section.card"), el("div")];
  const asker = composer("Ask its owner", async (text) => {
    const channels = await api("channels");
    const channel = channels.find((each) => owner.channels.includes(each.name.slice(1)));
    if (!channel) throw new Error(`You are in no channel with ${owner.name}.`);
    const { id } = await api(`channels/${encodeURIComponent(channel.id)}`, { text: `@${owner.name} In \`${zone.name}\`: ${text}` });
    location.hash = address("chat", channel.id, id);
  });
  main.append(drawing, el("section.card", {}, details, asker.form));

  return async (team, [number = "0", name]) => {
    if (loaded.number !== number || Date.now() - loaded.at > FRESH_MS) {
      loaded = { number, at: Date.now(), root: await api(`map/${number}`) };
    }
    const path = pathTo(loaded.root, name) ?? [loaded.root];
    zone = path.at(-1);
    owner = team.agents.find((agent) => agent.name === zone.owner);
    asker.form.hidden = !owner;
    asker.box.placeholder = `Ask ${zone.owner} …`;
    const link = (each) => address("map", number, each.name);
    const tint = (each) => (each.owner ? colour(team.agents.findIndex((agent) => agent.name === each.owner)) : {});
    const tile = (each) =>
      el(
        "a.zone",
        { href: link(each), title: `${each.name} (${each.owner ?? "no owner"})`, "data-key": each.name, "aria-current": each === zone && "true", style: tint(each) },
        el("b", {}, each.name),
        el("small", {}, each.owner),
      );
    const shown = zone.children.length ? zone : (path.at(-2) ?? zone);
    redraw(drawing, [loaded.root, number, zone.name], () => [
      el(
        ".trail",
        {},
        team.repositories.map((repository, index) => el("a", { href: address("map", `${index}`) }, repository)),
        path.slice(1).map((each) => ["›", el("a", { href: link(each) }, each.name)]),
      ),
      el(".tiles", {}, split(shown.children.length ? shown.children : [shown], tile, drawing.clientWidth, 380, 2)),
    ]);
    redraw(details, zone, () => [
      el(".meta", {}, el("h2", {}, zone.name), el("span", {}, `${zone.count} files, ${zone.owner ?? "no owner"}`)),
      el("ul", {}, zone.files.map((file) => el("li", {}, el("code", {}, file))), zone.count > zone.files.length && el("li", {}, "…")),
    ]);
  };
}

function pathTo(zone, name) {
  if (zone.name === name) return [zone];
  const below = zone.children.map((child) => pathTo(child, name)).find(Boolean);
  return below && [zone, ...below];
}

const size = (zones) => zones.reduce((total, zone) => total + zone.tokens + 1, 0);

// Halves the zones by size across the longer side, which keeps the tiles near square.
function split(zones, tile, width, height, levels) {
  if (zones.length === 1) {
    const [zone] = zones;
    if (levels === 1 || !zone.children.length || Math.min(width, height) < 110) return tile(zone);
    return el(".group", {}, tile(zone), split(zone.children, tile, width, height - 24, levels - 1));
  }
  const sorted = zones.toSorted((a, b) => b.tokens - a.tokens);
  let cut = 1;
  while (cut < sorted.length - 1 && size(sorted.slice(0, cut + 1)) <= size(sorted) / 2) cut += 1;
  const across = width >= height;
  const half = (part) => {
    // A very small zone still has to be large enough to press.
    const share = Math.min(0.85, Math.max(0.15, size(part) / size(sorted)));
    const inner = split(part, tile, across ? width * share : width, across ? height : height * share, levels);
    inner.style.flex = `${share} 0 0`;
    return inner;
  };
  return el(across ? ".across" : ".down", {}, half(sorted.slice(0, cut)), half(sorted.slice(cut)));
}
