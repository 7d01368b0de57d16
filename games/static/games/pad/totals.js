// The screens of a table that may enter just its totals: the choice, the form, and a second player's confirmation.

/** @import { Command, Game, Seat } from "../client/game.js" */

import { html } from "../../kerflip/vendor/preact.js";
import { Menu, Players, show } from "../client/asking.js";
import { Note, Offer } from "../client/frame.js";
import { isolated } from "../client/names.js";
import { counted, Places } from "../client/parts.js";
import { hasEnded, seatsInPlay, stillPlaying } from "../client/progress.js";
import { isBlank } from "./draft.js";
import { chooseKeeper } from "./edits.js";
import { apply, currentDraft, journal, record } from "./journal.js";
import { isTotals } from "./outbox.js";
import { isOnPaper, sheetFor, writeSheet } from "./paper.js";
import { boardOf, placed } from "./preview.js";

const HIGHEST_TOTAL = 10_000;
const MOST_CARDS = 100;
const IVORY_POINTS = 10;
const POINTS_STEP = 5;

/** @typedef {{ seat: number, totals: number[], cards: number[] }} Typed */

/**
 * The seats as they will finish. Any points that they have already are a referee's adjustments.
 * @param {Game} game
 * @param {Command["body"]} typed
 */
function finishers(game, { totals = [], cards = [] }) {
  const seats = game.seats.map((seat, at) => {
    return { ...seat, points: seat.points + totals[at], cards: cards[at], values: null };
  });
  return placed({ ...game, seats });
}

/**
 * What looks like a slip. The table may still say that it is right.
 * @param {Game} game
 * @param {Typed} typed
 */
function doubtsAbout(game, { totals, cards }) {
  const deck = journal.tileSet?.cards ?? [];
  const inSteps = deck.every((value) => value % POINTS_STEP === 0);
  const everyTile = boardOf(journal.tileSet?.tiles ?? "").length * IVORY_POINTS;
  const highest = Math.max(...totals);
  const doubts = game.seats.flatMap(({ display_name: name, forfeited }, at) => {
    const total = totals[at];
    if (total > everyTile) return `${name} has ${total}, which is very high.`;
    if (inSteps && total % POINTS_STEP) return `${name} has ${total}, but every score ends in 0 or 5.`;
    const isFarBehind = !forfeited && highest <= everyTile && total * 5 < highest;
    return isFarBehind ? `${name} has only ${total}. Is a digit missing?` : [];
  });
  const held = cards.reduce((sum, count) => sum + count);
  if (held > deck.length) doubts.push(`That is ${counted(held, "card")} in all, and the box has ${deck.length}.`);
  if (!highest) doubts.push("Nobody has any points.");
  return doubts;
}

/** @param {{ game: Game, typed: Typed }} props */
function Confirming({ game, typed }) {
  const confirm = (/** @type {number | undefined} */ witness) => {
    apply(chooseKeeper, game.seats[typed.seat - 1].player);
    record("totals", { ...typed, witness });
  };
  const others = stillPlaying(game).filter(({ seat }) => seat !== typed.seat);
  const items = [
    ...others.map(({ seat, display_name }) => ({
      label: `I am ${display_name}, and this is right`,
      press: () => confirm(seat),
    })),
    { label: "This is right", press: () => confirm(undefined), offered: !others.length },
    { label: "Something is wrong: change it", press: () => {} },
  ];
  const cards = game.seats.map(({ display_name }, at) => `${isolated(display_name)} ${typed.cards[at]}`);
  return html`<${Menu} title="A second player checks" items=${items}>
    <${Places} seats=${finishers(game, typed)} explained=${false} />
    <p>Cards: ${cards.join(", ")}.</p>
    <p class="muted small">Hand the phone over, with the paper. Afterwards, only a referee can change them.</p>
  <//>`;
}

/**
 * @param {Game} game
 * @param {Typed} typed
 */
function check(game, typed) {
  const confirming = show(() => html`<${Confirming} game=${game} typed=${typed} />`);
  const doubts = doubtsAbout(game, typed);
  if (!doubts.length) return confirming();
  const items = [
    { label: "I slipped: change it", press: () => {} },
    { label: "That is what the paper says", press: confirming },
  ];
  const lines = doubts.map((doubt) => html`<p class="notice warn">${doubt}</p>`);
  show(() => html`<${Menu} title="Is that right?" items=${items}>${lines}<//>`)();
}

/** @param {{ game: Game, seat: Seat }} props */
function SeatFields({ game, seat }) {
  const sheet = sheetFor(game);
  const field = (/** @type {"totals" | "cards"} */ name, /** @type {number} */ max) => {
    const store = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
      writeSheet(game, { [name]: { ...sheetFor(game)[name], [seat.seat]: target.value } });
    };
    return html`<input name=${name} type="number" inputmode="numeric" min="0" max=${max} required
      value=${sheet[name][seat.seat] ?? ""} onInput=${store} />`;
  };
  const adjusted = `${seat.points > 0 ? "+" : "−"}${Math.abs(seat.points)}`;
  return html`<fieldset class="stack tight">
    <legend><strong>${seat.display_name}</strong>${seat.forfeited && " (left)"}</legend>
    <div class="two">
      <label>Total ${field("totals", HIGHEST_TOTAL)}</label>
      <label>Number of cards ${field("cards", MOST_CARDS)}</label>
    </div>
    ${seat.points !== 0 && html`<p class="notice warn small">Leave out the referee's ${adjusted}. The pad counts it.</p>`}
  </fieldset>`;
}

/** @param {{ game: Game }} props */
function TotalsForm({ game }) {
  const submit = (/** @type {SubmitEvent & { target: HTMLFormElement }} */ event) => {
    event.preventDefault();
    const form = new FormData(event.target);
    const totals = form.getAll("totals").map(Number);
    const cards = form.getAll("cards").map(Number);
    check(game, { seat: Number(form.get("seat")), totals, cards });
  };
  return html`<form class="panel stack final" onSubmit=${submit}>
    <h2>At the end, type the totals</h2>
    <p class="muted small">Play now, and keep score on paper. A total includes cards and lightning.</p>
    ${game.ended_by === "time" && html`<${Note} kind="warn">Time is called. Finish these tiles, and stop.<//>`}
    ${game.seats.map((seat) => html`<${SeatFields} game=${game} seat=${seat} />`)}
    <${Players} game=${game} label="Who typed these?" seats=${seatsInPlay(game)} />
    <button class="primary big">Check the totals</button>
    <button type="button" class="link" onClick=${() => writeSheet(game, { chosen: undefined })}>
      Keep score another way
    </button>
  </form>`;
}

/** @param {{ game: Game }} props */
const Choice = ({ game }) => html`<section class="panel stack final">
  <h2>How will you keep score?</h2>
  <button type="button" class="primary big" onClick=${() => writeSheet(game, { chosen: "paper" })}>
    On paper, and type just the totals
  </button>
  <button type="button" class="big" onClick=${() => writeSheet(game, { chosen: "pad" })}>
    On this phone, word by word
  </button>
</section>`;

/** @param {{ game: Game }} props */
const Waiting = ({ game }) => html`<section class="panel stack final" tabindex="0" aria-label="The result">
  <h2>Totals, not yet sent</h2>
  <${Places} seats=${finishers(game, journal.queue.find(isTotals)?.commands[0].body ?? {})} explained=${false} />
</section>`;

/** @param {Game} game */
const mayChoose = (game) => Boolean(game.variants.totals) && !game.round && isBlank(currentDraft());

/** @param {Game} game Null for a table that keeps the full score. */
export function totalsStageOf(game) {
  if (journal.queue.some(isTotals)) return Waiting;
  if (hasEnded(game)) return null;
  if (isOnPaper(game)) return TotalsForm;
  return mayChoose(game) && !sheetFor(game).chosen ? Choice : null;
}

/** @param {{ game: Game }} props For a table that may want the other way of keeping score, or has lost its own. */
export function WayOfScoring({ game }) {
  const { chosen } = sheetFor(game);
  if (chosen === "pad" && mayChoose(game)) {
    const press = () => writeSheet(game, { chosen: "paper" });
    return html`<${Offer} kind="" action="Just the totals" press=${press}>Scoring on paper?<//>`;
  }
  if (chosen !== "paper" || hasEnded(game) || totalsStageOf(game)) return null;
  return html`<${Offer} kind="warn" action="OK" press=${() => writeSheet(game, { chosen: undefined })}>
    This table can no longer enter just its totals. Take any paper score to the referee.
  <//>`;
}
