"use strict";
// Finding and making the elements of a page.

/**
 * The element that a selector finds, which the page is known to have.
 * @param {ParentNode} parent
 * @param {string} selector
 */
function one(parent, selector) {
  const element = parent.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
function all(parent, selector) {
  return [...parent.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

/**
 * A new element. Its text stays text.
 * @param {string} name
 * @param {...(Node | string)} children
 */
function make(name, ...children) {
  const element = document.createElement(name);
  element.append(...children);
  return element;
}

/**
 * A button. The second click of a double click does nothing, as another may have taken its place.
 * @param {string} words
 * @param {() => void} onpress
 */
function button(words, onpress) {
  const made = make("button", words);
  made.onclick = ({ detail: clicks }) => clicks > 1 || onpress();
  return made;
}

/**
 * Fills an element anew, unless it shows the same already. That keeps the focus and a click safe.
 * @template T
 * @param {HTMLElement} element
 * @param {T} data
 * @param {(data: T) => (Node | string)[]} draw
 */
function fill(element, data, draw) {
  const text = JSON.stringify(data);
  if (filled.get(element) === text) return;
  filled.set(element, text);
  element.replaceChildren(...draw(data));
}

/** @type {WeakMap<HTMLElement, string>} */
const filled = new WeakMap();

/**
 * @param {string} name
 * @param {string} className
 * @param {...(Node | string)} children
 */
function styled(name, className, ...children) {
  return Object.assign(make(name, ...children), { className });
}
