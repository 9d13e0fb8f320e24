export const $ = (id) => document.getElementById(id);

// Strings among the children are only ever text.
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

// Marks one of the buttons that have `data-<name>` as the chosen one.
export function choose(name, value) {
  for (const button of document.querySelectorAll(`button[data-${name}]`)) {
    button.setAttribute("aria-pressed", button.dataset[name] === value);
  }
}

export function onChoice(name, action) {
  for (const button of document.querySelectorAll(`button[data-${name}]`)) {
    button.onclick = () => action(button.dataset[name]);
  }
}
