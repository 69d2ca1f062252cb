// Building elements. Strings always become text nodes, so a document's words are never read as markup.
export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter(Boolean);

// el("a.chip", { href }, "text", …)
export function el(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(key, value);
    else if (value != null) element.setAttribute(key, value);
  }
  element.append(...present(children));
  return element;
}

export const fill = (element, ...children) => element.replaceChildren(...present(children));
export const button = (label, click, classes = "") => el(`button.small${classes}`, { type: "button", click }, label);
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
export const percent = (share) => `${Math.min(99, Math.max(1, Math.round(share * 100)))}%`;

export function debounced(work, delay) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, delay);
  };
}

const hush = debounced(() => fill(byId("said")), 6000);

export function say(text) {
  fill(byId("said"), el("span", {}, text));
  hush();
}
