// Elements are built from values and never from markup, so a user's text stays text.

const SVG = "http://www.w3.org/2000/svg";
const SHAPES = new Set(["svg", "path", "circle"]);

export const $ = (selector) => document.querySelector(selector);

/** h("a.wide", {title, onclick, style: {"--x": 1}}, ...children). Null and false are left out. */
export function h(kind, ...parts) {
  const [tag, ...classes] = kind.split(".");
  const element = SHAPES.has(tag)
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);
  const { style = {}, ...settings } = parts[0]?.constructor === Object ? parts.shift() : {};
  element.handlers = {};
  for (const [name, value] of Object.entries(settings)) {
    if (name.startsWith("on")) element.handlers[name] = value;
    else if (name.startsWith("aria-") ? value != null : isShown(value)) {
      element.setAttribute(name, value);
    }
  }
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, value);
  if (classes.length) element.classList.add(...classes);
  element.append(...parts.flat(Infinity).filter(isShown));
  return Object.assign(element, element.handlers);
}

const isShown = (value) => value != null && value !== false;

/** Changes what is there as little as it can, so that focus and a click under way survive. */
export function render(parent, ...children) {
  patchChildren(parent, h("div", {}, children));
}

function patchChildren(parent, model) {
  const [present, wanted] = [[...parent.childNodes], [...model.childNodes]];
  wanted.forEach((node, place) => {
    const old = present[place];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (node.handlers) patch(old, node);
    else if (old.data !== node.data) old.data = node.data;
  });
  for (const extra of present.slice(wanted.length)) extra.remove();
}

function patch(old, node) {
  for (const name of old.getAttributeNames()) {
    if (!node.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style")
      old.style.cssText = value; // the page's policy forbids the attribute
    else old.setAttribute(name, value);
  }
  for (const name of Object.keys(old.handlers)) old[name] = null;
  Object.assign(old, node.handlers, { handlers: node.handlers });
  const { value } = node;
  patchChildren(old, node);
  if (old.nodeName === "SELECT") old.value = value;
}
