// The keys of a keyboard, or of a presenter's clicker, step through the prizes.

/** @type {Record<string, string>} */
const LINKS = { ArrowRight: "next", PageDown: "next", " ": "next", ArrowLeft: "prev", PageUp: "prev" };

document.addEventListener("keydown", (event) => {
  const link = document.querySelector(`a[rel="${LINKS[event.key]}"]`);
  if (!(link instanceof HTMLAnchorElement) || event.repeat || event.altKey || event.metaKey) return;
  event.preventDefault();
  link.click();
});
