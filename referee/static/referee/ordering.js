// A tie of three or four is ruled by tapping its players in order. Tapping one again takes back from there.

/** @type {string[]} */
let order = [];

const seatButtons = () => [...document.querySelectorAll("[data-seat]")];

export function forgetOrder() {
  order = [];
}

/** Once only one player is left, the order is known, and its effect shows. */
export function showOrder() {
  const buttons = seatButtons();
  for (const button of buttons) {
    const place = order.indexOf(button.getAttribute("data-seat") ?? "");
    button.setAttribute("aria-pressed", String(place >= 0));
    button.querySelector("[data-place]")?.replaceChildren(["1st", "2nd", "3rd", "4th"][place] ?? "");
  }
  const isKnown = order.length >= buttons.length - 1;
  for (const effect of document.querySelectorAll("[data-order]")) {
    effect.toggleAttribute("hidden", !(isKnown && effect.getAttribute("data-order")?.startsWith(order.join())));
  }
}

/** @param {string} seat */
export function tapSeat(seat) {
  order = order.includes(seat) ? order.slice(0, order.indexOf(seat)) : [...order, seat];
  showOrder();
  const ruling = document.querySelector("[data-ordered]");
  if (order.length === seatButtons().length && ruling instanceof HTMLButtonElement) {
    ruling.value = order.join();
    ruling.click();
  }
}
