// Sends every POST form without leaving the page, so that a refusal shows in the form and nothing typed is lost.
// data-confirm on a form or its button asks first. data-print on a button prints.

import { newKey } from "./keys.js";
import { show } from "./live.js";

function complain(form, detail) {
  const note = Object.assign(document.createElement("p"), { className: "notice bad problem", role: "alert", textContent: detail });
  (form.isConnected ? form : document.querySelector("main")).prepend(note);
  note.scrollIntoView({ block: "nearest" });
}

async function send(form, submitter) {
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
  const body = new FormData(form, submitter);
  form.key ??= newKey(); // kept until the server answers, so that trying again cannot count twice
  const headers = { "X-Requested-With": "fetch", "Idempotency-Key": form.key };
  const answer = await fetch(action, { method: "POST", body, headers });
  if (answer.status < 500) form.key = null;
  if (answer.headers.get("Content-Type")?.includes("problem")) return complain(form, (await answer.json()).detail);
  if (answer.status !== 204) return show(await answer.text(), { whole: true });
  const next = new URL(answer.headers.get("Location"), location.href);
  if (next.pathname !== location.pathname) return location.assign(next);
  history.replaceState(null, "", next);
  const html = await (await fetch(next)).text();
  form.reset();
  show(html, { whole: true });
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post" || event.defaultPrevented) return;
  event.preventDefault();
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (form.sending || (question && !confirm(question))) return;
  form.sending = true;
  document.querySelectorAll(".problem").forEach((note) => note.remove());
  try {
    await send(form, event.submitter);
  } catch {
    complain(form, "The server cannot be reached. What you typed is still here: try again.");
  }
  form.sending = false;
});

document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());
document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;
