// A stored review or build in full, for the link in a post that could not hold it.

import { api } from "./api.js";
import { el, redraw } from "./dom.js";

export function result(main) {
  let loaded = {};
  return async (team, [id]) => {
    if (loaded.id !== id) loaded = { id, text: await api(`results/${encodeURIComponent(id)}`) };
    redraw(main, id, () => el("section.card.text", {}, el("h2", {}, `Result ${id}`), el("pre", {}, loaded.text)));
  };
}
