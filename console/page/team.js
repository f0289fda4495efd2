// The views of the ledger: agents, what waits for approval, and open incidents.

import { api } from "./api.js";
import { address, button, el, empty, redraw, rendered, when } from "./dom.js";
import { showTimeline } from "./timeline.js";

export function agents(main, refresh) {
  const card = (agent, isOwner) => {
    const order = (label, verb) => button(label, `${agent.name}-${label}`, () => api(`agents/${agent.name}`, { verb }).then(refresh));
    const fact = (name, value) => value && [el("dt", {}, name), el("dd", {}, value)];
    return el(
      "article.card",
      {},
      el(".meta", {}, el("h2", {}, agent.name), el("span.state", { "data-state": agent.state }, agent.state)),
      agent.about && el("p", {}, agent.about),
      el("dl", {}, fact("Runs", agent.program), fact("Channels", agent.channels.join(", ")), fact("Today", agent.today)),
      agent.remarks.length > 0 && el("ul", {}, agent.remarks.map((remark) => el("li", {}, remark))),
      el(
        ".actions",
        {},
        isOwner && (agent.state === "paused" ? order("Resume", "resume") : order("Pause", "pause")),
        isOwner && agent.open.length > 0 && order("Stop", "stop"),
        agent.open.map((id) => button(id.slice(0, 12), id, () => showTimeline(id), ".quiet")),
      ),
    );
  };
  return (team) => redraw(main, team.agents, () => team.agents.map((agent) => card(agent, team.me?.roles.includes("owner"))));
}

export function approvals(main, refresh) {
  const card = (approval, team) =>
    el(
      "article.card",
      {},
      el(".meta", {}, el("b", {}, approval.post.author), el("span", {}, "expires ", when(approval.expires_at)), threadLink(approval)),
      rendered(approval.post.html),
      decisions(approval, team, refresh),
    );
  const row = ({ title, status, key, by, at }) =>
    el("tr", {}, [title, `${status} ${key ?? ""}`, by, when(at)].map((cell) => el("td", {}, cell)));
  return async (team) => {
    const past = await api("drafts");
    redraw(main, [team.approvals, past], () => [
      team.approvals.length ? team.approvals.map((each) => card(each, team)) : empty("Nothing waits for approval."),
      past.length > 0 &&
        el(
          "section.card",
          {},
          el("h2", {}, "Earlier drafts"),
          el("table", {}, el("tr", {}, ["Title", "Status", "By", "Made"].map((name) => el("th", {}, name))), past.map(row)),
        ),
    ]);
  };
}

export function decisions(approval, team, refresh) {
  const vote = (label, vote, style) =>
    button(label, `${approval.id}-${vote}`, () => api(`approvals/${approval.id}`, { vote }).then(refresh), style);
  return (
    team.me?.roles.includes("approver") &&
    el(".actions", {}, !approval.needs_reply && vote("Approve", "yes", ".primary"), approval.grants && vote("Allow in this thread", "always"), vote("Reject", "no"))
  );
}

export function incidents(main) {
  const card = (incident) =>
    el(
      "article.card",
      {},
      el(".meta", {}, el("span.state", { "data-state": "down" }, `${incident.monitors.length} down`), threadLink(incident)),
      el(
        "ul",
        {},
        incident.monitors.map(({ name, text, since }) => el("li", {}, el("b", {}, name), " since ", when(since), `: ${text}`)),
      ),
    );
  return (team) => redraw(main, team.incidents, () => (team.incidents.length ? team.incidents.map(card) : empty("No monitor is down.")));
}

const threadLink = ({ channel, root }) => channel && el("a.end", { href: address("chat", channel, root ?? "dm") }, "Open thread");
