// A second tap within half a second never lands on what replaced the first. Only a [data-repeats] key takes both.

export const SETTLING_MS = 500;

/** @type {{ button: Element, box: DOMRect, at: number, typed: boolean } | null} */
let last = null;

/**
 * @param {Element} button
 * @param {MouseEvent} event
 */
function isSlip(button, event) {
  if (!last || performance.now() - last.at >= SETTLING_MS) return false;
  const bothKeys = button.matches("[data-repeats]") && last.button.matches("[data-repeats]");
  if (bothKeys) return false;
  if (byKeyboard(event)) return last.typed;
  const { left, right, top, bottom } = last.box;
  return event.clientX >= left && event.clientX <= right && event.clientY >= top && event.clientY <= bottom;
}

/** @param {MouseEvent} event */
const byKeyboard = (event) => event.type === "click" && event.detail === 0;

/** @param {MouseEvent} event */
function watch(event) {
  const control = event.target instanceof Element && event.target.closest("button, label");
  if (!control || !event.isTrusted) return;
  if (event.type === "pointerdown" && !control.matches("[data-repeats]")) return;
  if (isSlip(control, event)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (control.matches("button")) {
    last = { button: control, box: control.getBoundingClientRect(), at: performance.now(), typed: byKeyboard(event) };
  }
}

export function guardAgainstSecondTaps() {
  addEventListener("pointerdown", watch, { capture: true });
  addEventListener("click", watch, { capture: true });
}
