// What a person has typed or chosen, and has not sent. No update of the page changes it.

const FIELDS = "input:not([type=hidden]), select, textarea";

/** @type {WeakSet<EventTarget>} */
const touched = new WeakSet();

document.addEventListener("input", ({ target }) => target && touched.add(target));
document.addEventListener("reset", ({ target }) => {
  if (target instanceof HTMLFormElement) for (const field of target.elements) touched.delete(field);
});

/** @param {Node} node */
export const isDraft = (node) => touched.has(node);

/** @param {Node} node */
export const isFocusedField = (node) => node === document.activeElement && document.activeElement.matches(FIELDS);

/**
 * Gives each field an id from its form and name, so that an update never takes one field for another.
 * @param {ParentNode} page
 */
export function anchorFields(page) {
  for (const form of page.querySelectorAll("form[id]")) {
    /** @type {Map<string | null, number>} */
    const seen = new Map();
    for (const field of form.querySelectorAll(FIELDS)) {
      const name = field.getAttribute("name");
      const count = (seen.get(name) ?? 0) + 1;
      seen.set(name, count);
      const place = field.matches("[type=radio], [type=checkbox]") ? field.getAttribute("value") : count;
      field.id ||= `${form.getAttribute("id")}--${name}--${place}`;
    }
  }
}

/** @param {Element} region */
export const draftsIn = (region) => [...region.querySelectorAll(`form :is(${FIELDS})`)].filter(isDraft);

/**
 * Shows drafts whose form an update has taken away, so that the person can finish a sentence or copy it.
 * @param {Element} region
 * @param {Element[]} fields
 */
export function keepOrphans(region, fields) {
  const note = document.createElement("p");
  note.textContent = "This changed while you were filling it in, and nothing was sent. You had entered:";
  note.setAttribute("role", "alert");
  const discard = document.createElement("button");
  discard.type = "button";
  discard.className = "small";
  discard.textContent = "Discard";
  const box = document.createElement("div");
  box.className = "notice warn stack tight orphans";
  box.append(note, ...fields.map((field) => field.closest("label") ?? field), discard);
  for (const field of fields) field.removeAttribute("id");
  discard.addEventListener("click", () => box.remove());
  region.before(box);
}
