// A dialog that asks for a command's fields, and a menu of such dialogs.

import { html } from "../../kerflip/vendor/preact.js";
import { Act, Dialog } from "./parts.js";
import { nameOf, table, update } from "./table.js";

export const show = (dialog) => () => update({ dialog, refusal: null });

// `onSend` is given the form's data.
export function Ask({ title, action = title, onSend, children }) {
  const submit = (event) => {
    event.preventDefault();
    onSend(new FormData(event.target));
  };
  return html`<${Dialog} title=${title}><form class="stack" onSubmit=${submit}>
    ${children}
    ${table.refusal && html`<p class="notice bad">${table.refusal}</p>`}
    <${Act} type="submit" class="primary">${action}<//>
  </form><//>`;
}

export const Text = ({ label, hint, ...rest }) => html`<label>${label} ${hint && html`<small>${hint}</small>`}<input autocomplete="off" maxlength="500" ...${rest} /></label>`;

export const LETTERS = { autocapitalize: "characters", autocorrect: "off", autocomplete: "off", spellcheck: false, class: "letters" };

export const Players = ({ label, name = "seat", type = "radio", seats }) => html`<fieldset class="stack tight">
  <legend>${label}</legend>
  ${seats.map((seat) => html`<label class="check"><input type=${type} name=${name} value=${seat} required=${type === "radio"} defaultChecked=${type === "radio" && seats.length === 1} />${nameOf(seat)}</label>`)}
</fieldset>`;

// `items` are [label, what pressing it does, whether it is on offer].
export const Menu = ({ items }) => html`<${Dialog} title="More"><div class="stack tight">
  ${items.map(([label, press, offered = true]) => offered && html`<${Act} onClick=${press}>${label}<//>`)}
</div><//>`;
