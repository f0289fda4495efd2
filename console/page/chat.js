// Channels, their threads, and one thread's messages.

import { api } from "./api.js";
import { address, button, complain, el, empty, redraw, rendered, when } from "./dom.js";
import { image } from "./file.js";
import { decisions } from "./team.js";
import { showTimeline } from "./timeline.js";

export function chat(main, refresh) {
  let channel, root, firstMessage;
  const channels = el(".channels", { role: "navigation", "aria-label": "Channels" });
  const [threads, messages] = [el(".threads"), el(".messages", { role: "log" })];
  const back = el("a.back", {}, "‹ Threads");
  const post = (text, reply_to) => api(`channels/${encodeURIComponent(channel.id)}`, { text, reply_to });
  const starter = composer("New thread", async (text) => {
    location.hash = address("chat", channel.id, (await post(text)).id);
  });
  const replier = composer("Reply", (text) => post(text, channel.direct ? null : firstMessage).then(refresh));
  starter.form.hidden = replier.form.hidden = true; // until there is a channel to send to
  main.append(el("section.list", {}, channels, starter.form, threads), el("section.thread", {}, back, messages, replier.form));

  return async (team, [channelId, threadId]) => {
    const listed = await api("channels");
    channel = listed.find((each) => each.id === channelId) ?? listed[0];
    if (!channel) return redraw(threads, null, () => empty("You are in no channel."));
    root = channel.direct ? "dm" : threadId;
    const found = await api(`channels/${encodeURIComponent(channel.id)}?thread=${root ?? ""}`);
    // Under the first message, since a reply to an agent's post would be for that agent alone.
    firstMessage = found.messages[0]?.id;

    main.classList.toggle("open", Boolean(threadId));
    back.href = address("chat", channel.id);
    starter.form.hidden = channel.direct;
    starter.box.placeholder = `New thread: @${team.agents[0]?.name ?? "agent"} …`;
    replier.form.hidden = !root;
    replier.belongsTo(`${channel.id}/${root}`);
    redraw(channels, [listed, channel], () => listed.map((each) => channelLink(each, channel)));
    redraw(threads, [channel, found.threads, root], () =>
      found.threads.length ? found.threads.map((each) => threadLink(each, channel, root)) : empty("No threads yet."),
    );
    const follows = messages.root !== root || messages.scrollHeight - messages.scrollTop - messages.clientHeight < 80;
    const changed = redraw(messages, [found.messages, team.approvals], () =>
      root ? found.messages.map((each) => message(each, team, refresh)) : empty("Choose a thread, or start one."),
    );
    if (changed && follows) messages.scrollTop = messages.scrollHeight;
    messages.root = root;
  };
}

export function composer(label, send) {
  const box = el("textarea", { rows: 1, "aria-label": label, placeholder: `${label} …`, onkeydown });
  const submit = el("button.primary", {}, "Send");
  const form = el("form.composer", { onsubmit }, box, submit);
  const unsent = new Map();
  let place;

  function onkeydown(event) {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  }

  async function onsubmit(event) {
    event.preventDefault();
    const text = box.value;
    if (submit.disabled || !text.trim()) return;
    submit.disabled = true;
    try {
      await send(text);
      if (box.value === text) box.value = "";
    } catch (error) {
      complain(error, true);
    }
    submit.disabled = false;
  }

  // What was typed for one thread must not be sent to the next.
  function belongsTo(next) {
    if (next === place) return;
    unsent.set(place, box.value);
    [place, box.value] = [next, unsent.get(next) ?? ""];
  }

  return { form, box, belongsTo };
}

function channelLink(channel, current) {
  const href = address("chat", channel.id, channel.direct && "dm");
  return el("a", { href, "data-key": channel.id, "aria-current": channel === current && "page" }, channel.name);
}

function threadLink(thread, channel, root) {
  const replies = thread.replies === 1 ? "1 reply" : `${thread.replies} replies`;
  return el(
    "a",
    { href: address("chat", channel.id, thread.id), "data-key": thread.id, "aria-current": thread.id === root && "true" },
    el(".meta", {}, el("b", {}, thread.author), thread.replies > 0 && el("span", {}, replies), when(thread.at)),
    el(".preview", {}, thread.text),
  );
}

function message(each, team, refresh) {
  const approval = team.approvals.find((waiting) => waiting.post.id === each.id);
  const reactions = Object.entries(each.reactions).map(([emoji, count]) =>
    el("span.reaction", {}, count > 1 ? `${emoji} ${count}` : emoji),
  );
  return el(
    `article.message${each.notice ? ".notice" : ""}`,
    {},
    el(
      ".meta",
      {},
      el("b", {}, each.author),
      each.role !== "person" && el("span.role", {}, each.role),
      when(each.at),
      reactions,
      button("Timeline", `why-${each.id}`, () => showTimeline(each.id), ".quiet"),
    ),
    rendered(each.html),
    each.images.map(image),
    approval && decisions(approval, team, refresh),
  );
}
