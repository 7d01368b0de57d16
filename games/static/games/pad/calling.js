// Tapping who called, and typing the tiles and the words.

import { html } from "../../kerflip/vendor/preact.js";
import { LETTERS } from "../client/asking.js";
import { Act, Calls, Countdown, Tiles, useSecondsUntil } from "../client/parts.js";
import { nameOf, table } from "../client/table.js";
import { change, draft, dropped, edit, remove, sendDraft, tap, waiting } from "./draft.js";

const firstEmpty = () => [...document.querySelectorAll(".draft input")].find((input) => !input.value.trim());

function tapPlayer(kind, seat) {
  if (!waiting().includes(seat)) return;
  tap(kind, seat);
  navigator.vibrate?.(15);
  if (!waiting().length) setTimeout(() => firstEmpty()?.focus());
}

// The buttons never move or change places, since they are hit without looking.
function Players() {
  const calls = [...(dropped() ? table.game.calls : []), ...draft().entries.filter((entry) => entry.kind === "call" && !entry.early)];
  return html`<div class="taps" role="group" aria-label="Who called">
    ${table.game.seats.filter((seat) => !seat.forfeited).map(({ seat, name }) => {
      const place = calls.findIndex((call) => call.seat === seat) + 1, done = !waiting().includes(seat);
      return html`<div class="tap ${done ? "done" : ""}">
        <button type="button" class="caller" disabled=${done} onClick=${() => tapPlayer("call", seat)} aria-label="${name} called">
          <span>${name}</span>${done && html`<span class="order">${place || "bust"}</span>`}
        </button>
        <button type="button" class="small" disabled=${done} onClick=${() => tapPlayer("pass", seat)} aria-label="${name} passes">Pass</button>
      </div>`;
    })}
  </div>`;
}

function Running({ at, seconds }) {
  const over = !useSecondsUntil(at);
  return html`<${Countdown} at=${at} seconds=${seconds} label="Time to call" over="Time is up" />
    ${waiting().map((seat) => html`<button type="button" class=${over ? "primary" : "small"} onClick=${() => tapPlayer("timeout", seat)}>${nameOf(seat)} ran out of time</button>`)}`;
}

function Timer() {
  const { deadline, rules: { timer_seconds: seconds } } = table.game, left = waiting();
  const started = draft().entries.find((entry) => entry.kind === "timer");
  if (!left.length) return null;
  if (deadline || started) return html`<${Running} at=${deadline ? Date.parse(deadline.at) : started.at + seconds * 1000} seconds=${seconds} />`;
  return left.length === 1 && html`<div class="two">
    <button type="button" onClick=${() => tap("timer")}>Start the ${seconds} s timer</button>
    <button type="button" onClick=${() => tapPlayer("timeout", left[0])}>Out of time</button>
  </div>`;
}

function Entry({ entry, index, follows }) {
  const name = entry.seat && nameOf(entry.seat);
  const toggle = (mark, other) => html`<button type="button" class="small" aria-pressed=${Boolean(entry[mark])} aria-label="${name} ${mark}"
    onClick=${() => edit(index, { [mark]: !entry[mark], [other]: false })}>${mark === "tied" ? "Tied" : "Early"}</button>`;
  return html`<li class="entry">
    ${entry.kind === "call"
      ? html`<label><span>${name}</span><input ...${LETTERS} maxlength="40" enterkeyhint="next" aria-label="${entry.early ? "Early word" : "Word"} of ${name}" value=${entry.word} onInput=${(event) => edit(index, { word: event.target.value })} /></label>
        ${(follows || entry.tied) && toggle("tied", "early")}${toggle("early", "tied")}`
      : html`<span class="muted">${{ timer: "Timer started", pass: `${name} passed`, timeout: `${name} ran out of time` }[entry.kind]}</span>`}
    <button type="button" class="small" aria-label="Remove ${name ?? "the timer"}" onClick=${() => remove(index)}>✕</button>
  </li>`;
}

export function Calling() {
  const { board, calls, draw_size: due, round, paused } = table.game;
  const { tiles, entries } = draft();
  const down = dropped(), typed = tiles.replace(/[^a-z*]/gi, "").length;
  const follows = (index) => (down && calls.length > 0) || entries.slice(0, index).some((entry) => entry.kind === "call" && !entry.early);
  const finish = (event) => {
    event.preventDefault();
    const empty = firstEmpty();
    if (empty) return empty.focus();
    document.activeElement.blur();
    if (event.type === "submit" || !waiting().length) sendDraft();
  };
  const insert = (text) => html`<button type="button" class="small" tabindex="-1" aria-label=${text === "*" ? "Add the lightning tile" : `Bonus ${text}`}
    onMouseDown=${(event) => event.preventDefault()} onClick=${() => change({ tiles: tiles + text })}>${text === "*" ? html`<span class="bolt" />` : text}</button>`;
  return html`<form class="draft" onSubmit=${finish} onKeyDown=${(event) => event.key === "Enter" && event.target.matches("input") && finish(event)}>
    <fieldset class="stack" disabled=${Boolean(table.kept.request?.draft)}>
      <legend>Round ${down ? round : round + 1}: tap each player as they call</legend>
      <${Players} />
      <${Timer} />
      ${down ? html`<${Tiles} board=${board} size="board" /><${Calls} />` : html`<div class="entry">
        <label><span>Tiles <small>${typed} of ${due}</small></span>
          <input ...${LETTERS} maxlength="120" enterkeyhint="next" aria-label="Tiles" value=${tiles} onInput=${(event) => change({ tiles: event.target.value })} />
        </label>${["1", "2", "3", "*"].map(insert)}
      </div>`}
      ${entries.length > 0 && html`<ol class="plain stack tight">${entries.map((entry, index) => html`<${Entry} key=${`${entry.at} ${entry.seat}`} entry=${entry} index=${index} follows=${follows(index)} />`)}</ol>`}
      ${(entries.length > 0 || (typed > 0 && !down)) && html`<${Act} type="submit" class=${waiting().length ? "" : "primary big"} disabled=${paused}>${waiting().length ? "Send what there is so far" : "Send the round"}<//>`}
      ${!entries.length && (down ? !calls.length : typed > 0) && html`<${Act} disabled=${paused} onClick=${() => sendDraft({ name: "redraws" })}>No word can be made: draw again<//>`}
    </fieldset>
  </form>`;
}
