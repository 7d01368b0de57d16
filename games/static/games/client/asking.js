// Dialogs: one that asks for a command's fields, and a menu of such dialogs.

/** @import { Game } from "./game.js" */

import { html, useLayoutEffect, useRef } from "../../kerflip/vendor/preact.js";
import { table, update } from "./table.js";

/** @param {() => unknown} dialog */
export const show = (dialog) => () => update({ dialog, refusal: "" });
export const close = () => update({ dialog: null });

// The capital makes Preact set the attribute. As a property, the string "off" would be true.
export const UNCORRECTED = { autoCorrect: "off", autocomplete: "off", spellcheck: false };
export const LETTERS = { ...UNCORRECTED, autocapitalize: "characters", class: "letters" };

/** @param {{ title: string, children: unknown }} props */
export function Dialog({ title, children }) {
  const box = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => box.current?.showModal(), []);
  return html`<dialog ref=${box} onClose=${close} aria-label=${title}><div class="stack">
    <div class="row spread"><h2>${title}</h2><button type="button" class="small" onClick=${close}>Close</button></div>
    ${children}
  </div></dialog>`;
}

/** @param {{ title: string, action?: string, onSend: (form: FormData) => void, children: unknown }} props */
export function Ask({ title, action = title, onSend, children }) {
  const submit = (/** @type {SubmitEvent & { target: HTMLFormElement }} */ event) => {
    event.preventDefault();
    onSend(new FormData(event.target));
  };
  return html`<${Dialog} title=${title}><form class="stack" onSubmit=${submit}>
    ${children}
    ${table.refusal && html`<p class="notice bad">${table.refusal}</p>`}
    <button class="primary">${action}</button>
  </form><//>`;
}

/** @param {{ label: string, hint?: string }} props and the input's own */
export const Text = ({ label, hint, ...rest }) => html`<label>${label} ${hint && html`<small>${hint}</small>`}
  <input autocomplete="off" maxlength="500" ...${rest} />
</label>`;

/** @param {{ label?: string }} props and the input's own */
export function Remark({ label = "Note (optional)", ...rest }) {
  return html`<${Text} name="remark" label=${label} hint="The club's staff can read it" ...${rest} />`;
}

/** @param {{ game: Game, label: string, seats: number[], type?: "radio" | "checkbox" }} props */
export function Players({ game, label, seats, type = "radio" }) {
  const one = type === "radio";
  const choice = (/** @type {number} */ seat) => html`<label class="check">
    <input type=${type} name="seat" value=${seat} required=${one} defaultChecked=${one && seats.length === 1} />
    ${game.seats[seat - 1].display_name}
  </label>`;
  return html`<fieldset class="stack tight"><legend>${label}</legend>${seats.map(choice)}</fieldset>`;
}

/** @typedef {{ label: string, press: () => void, offered?: boolean }} Item */

/** @param {{ title: string, items: Item[], children?: unknown }} props */
export function Menu({ title, items, children }) {
  const button = (/** @type {Item} */ { label, press }) => {
    const choose = () => {
      close();
      press();
    };
    return html`<button type="button" onClick=${choose}>${label}</button>`;
  };
  return html`<${Dialog} title=${title}><div class="stack tight">
    ${children}${items.filter(({ offered = true }) => offered).map(button)}
  </div><//>`;
}
