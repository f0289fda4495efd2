// Files that agents have sent on the embedded relay. They need the token, so a plain link cannot load them.

import { request } from "./api.js";
import { el, redraw } from "./dom.js";

const TEXT_BYTES = 1_000_000;
const loaded = new Map();

async function load(sha256) {
  if (!loaded.has(sha256)) {
    const blob = await (await request(`files/${encodeURIComponent(sha256)}`)).blob();
    loaded.set(sha256, { blob, url: URL.createObjectURL(blob) });
  }
  return loaded.get(sha256);
}

export function image({ sha256, name }) {
  const node = el("img.sent", { alt: name });
  load(sha256).then(({ url }) => (node.src = url), () => node.remove());
  return node;
}

export function file(main) {
  return async (team, [sha256, name = "file"]) => {
    if (main.signature === JSON.stringify(sha256)) return;
    const { blob, url } = await load(sha256);
    const isImage = blob.type.startsWith("image/");
    const text = isImage || blob.size > TEXT_BYTES ? "\0" : await blob.text();
    redraw(main, sha256, () =>
      el(
        "section.card.text",
        {},
        el("h2", {}, name),
        el("p", {}, el("a", { href: url, download: name }, "Download")),
        isImage ? image({ sha256, name }) : !text.includes("\0") && el("pre", {}, text),
      ),
    );
  };
}
