// A question that a form comes back with is brought into view, once.

/** @type {string | null | undefined} */
let shown;

document.addEventListener("refreshed", () => {
  const question = document.getElementById("question");
  if (question?.textContent !== shown) question?.scrollIntoView({ block: "nearest" });
  shown = question?.textContent;
});
