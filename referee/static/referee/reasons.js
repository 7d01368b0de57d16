// A ruling that needs a reason waits for it. Picking the reason then makes the ruling.

/** @type {string | null} */
let awaited = null;

const reasons = () => [
  .../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[data-ruling] [name=reason]")),
];

export const remarkField = () =>
  /** @type {HTMLInputElement | null} */ (document.querySelector("[data-ruling] [name=remark]"));

export const isAskingForReason = () => awaited !== null;

/** @param {HTMLButtonElement | null} ruling */
export function askForReason(ruling) {
  awaited = ruling?.value ?? null;
  const note = document.querySelector("[data-pending]");
  if (!note) return;
  note.toggleAttribute("hidden", !ruling);
  note.textContent = ruling ? `To rule “${ruling.querySelector("strong")?.textContent}”, pick the reason.` : "";
  if (ruling) note.scrollIntoView({ block: "nearest" });
}

/** A remark with no reason picked stands for the last one, "Another reason". */
export function ruleIfReasoned() {
  if (awaited === null) return;
  const another = reasons().at(-1);
  if (another && remarkField()?.value.trim() && !reasons().some((reason) => reason.checked)) another.checked = true;
  /** @type {HTMLElement | null} */ (document.querySelector(`[name=choice][value="${awaited}"]`))?.click();
}

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  const ruling = event.target.closest("button[name=choice]");
  if (ruling instanceof HTMLButtonElement) {
    const lacksReason = ruling.matches("[data-needs-reason]") && !reasons().some((reason) => reason.checked);
    if (lacksReason) event.preventDefault();
    askForReason(lacksReason ? ruling : null);
  } else if (event.target.matches("[data-ruling] [name=reason]")) {
    if (event.target === reasons().at(-1) && !remarkField()?.value.trim()) remarkField()?.focus();
    else ruleIfReasoned();
  }
});
