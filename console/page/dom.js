// Builds elements. Text always goes in as text: `rendered` alone takes markup, the server's own.

export function el(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") for (const each of Object.entries(value)) node.style.setProperty(...each);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

export function rendered(html) {
  const node = el(".text");
  node.innerHTML = html;
  for (const link of node.querySelectorAll("a")) {
    link.target = "_blank";
    link.rel = "noreferrer";
  }
  return node;
}

// Draws again only what has changed, and leaves the keyboard where it was.
export function redraw(node, data, build) {
  const signature = JSON.stringify(data);
  if (node.signature === signature) return false;
  const focused = node.contains(document.activeElement) && document.activeElement.dataset.key;
  node.signature = signature;
  node.replaceChildren(...present([build()]));
  if (focused) node.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus();
  return true;
}

// A button that cannot be pressed twice, and that says so if its work fails.
export function button(label, key, work, style = "") {
  async function onclick({ currentTarget: pressed }) {
    pressed.disabled = true;
    try {
      await work();
    } catch (error) {
      complain(error, true);
    }
    pressed.disabled = false;
  }
  return el(`button${style}`, { type: "button", "data-key": key, onclick }, label);
}

let complaintStaysUntil = 0;

export function complain(error, stays = false) {
  if (!stays && Date.now() < complaintStaysUntil) return;
  complaintStaysUntil = stays ? Date.now() + 8000 : 0;
  const banner = document.getElementById("problem");
  banner.hidden = !error;
  banner.textContent = error?.message ?? "";
}

export function when(seconds, exact = false) {
  const at = new Date(seconds * 1000);
  const day = at.toDateString() === new Date().toDateString() ? {} : { month: "short", day: "numeric" };
  const format = { ...day, hour: "numeric", minute: "2-digit", second: exact ? "2-digit" : undefined };
  return el("time", { datetime: at.toISOString() }, at.toLocaleString([], format));
}

export const address = (...parts) => `#/${parts.filter(Boolean).map(encodeURIComponent).join("/")}`;

export const colour = (index) => ({ background: `hsl(${(42 + index * 137) % 360} 62% 66%)` });

export const empty = (text) => el("p.empty", {}, text);

const present = (nodes) => nodes.flat(Infinity).filter((node) => node || node === 0);
