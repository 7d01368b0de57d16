// The second half of a double press never lands on the button that replaced the first.

const SETTLING_MS = 500;
const STORAGE_KEY = "kerflip.shield";

/** @typedef {{ left: number, top: number, width: number, height: number, until: number }} Shield */

/** @type {WeakMap<Element, number>} */
const deafToKeysUntil = new WeakMap();

/** @param {Shield} shield */
function raise({ until, ...box }) {
  const cover = document.createElement("div");
  cover.className = "shield";
  for (const [side, pixels] of Object.entries(box)) cover.style.setProperty(side, `${pixels}px`);
  cover.addEventListener("mousedown", (event) => event.preventDefault());
  document.body.append(cover);
  setTimeout(() => cover.remove(), Math.min(until - Date.now(), SETTLING_MS));
}

/**
 * For half a second, nothing at this button's place can be pressed, on this page or the next.
 * @param {Element} button
 */
export function settle(button) {
  const { left, top, width, height } = button.getBoundingClientRect();
  const shield = { left, top, width, height, until: Date.now() + SETTLING_MS };
  deafToKeysUntil.set(button, shield.until);
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(shield));
  raise(shield);
}

/** @param {MouseEvent} click */
function dropRepeatedKey(click) {
  const isFromKeyboard = click.detail === 0;
  const button = click.target instanceof Element && click.target.closest("button");
  if (isFromKeyboard && button && Date.now() < (deafToKeysUntil.get(button) ?? 0)) click.preventDefault();
}

/** @param {Event} typing */
function allowNextEntry({ target }) {
  const form = target instanceof Element && target.closest("form");
  if (form) for (const button of form.querySelectorAll("button")) deafToKeysUntil.delete(button);
}

document.addEventListener("click", dropRepeatedKey, { capture: true });
document.addEventListener("input", allowNextEntry);

/** @type {Shield | null} */
const fromLastPage = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
if (fromLastPage && fromLastPage.until > Date.now()) raise(fromLastPage);
