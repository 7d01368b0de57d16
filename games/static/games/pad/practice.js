// A practice round, on the real keys with a made-up table. It lives in this page's memory, and nothing is sent.

/** @import { Game } from "../client/game.js" */
/** @import { Draft, Typing } from "./kept.js" */

import { html } from "../../kerflip/vendor/preact.js";
import { Note } from "../client/frame.js";
import { Tiles } from "../client/parts.js";
import { update } from "../client/table.js";
import { Onward, Round } from "./composer.js";
import * as drafts from "./draft.js";
import { shown } from "./journal.js";
import { setNewcomer } from "./newcomer.js";
import { boardOf, preview } from "./preview.js";
import { Advice } from "./prompts.js";

// The second E is the lesson: Bob flips it, and the pad learns of it only at clean-up.
const TILES = "NAOSEHTREL";
const CALLS = [
  { seat: 1, name: "Sue", word: "NOSE" },
  { seat: 2, name: "Bob", word: "HORSE" },
];

/** The draft after each touch. */
let steps = [drafts.blank()];
let scored = false;

/** @returns {Game} */
function madeUpGame() {
  const real = shown();
  const unplayed = { points: 0, cards: 0, lightning: false, bust: null, penalty_due: false, forfeited: false };
  const seats = CALLS.map(({ seat, name }) => ({ ...real.seats[0], ...unplayed, seat, display_name: name }));
  return { ...real, seats, phase: "drawing", round: 0, draw_size: TILES.length, board: [], calls: [], cases: [] };
}

/** @param {Draft[]} changed */
function setSteps(changed) {
  steps = changed;
  update();
}

function leave() {
  steps = [drafts.blank()];
  setNewcomer({ practising: false, experienced: scored });
  scored = false;
}

/** @param {Draft} draft How many of the calls have been typed rightly, in order. */
function callsTyped(draft) {
  const wrong = CALLS.findIndex(({ seat, word }, at) => {
    return draft.turns[at]?.seat !== seat || drafts.wordOf(draft.turns[at]) !== word;
  });
  return wrong < 0 ? CALLS.length : wrong;
}

/** @param {Draft} draft */
const hasTheTiles = (draft) =>
  [...TILES].every((letter) => {
    return drafts.countOf(drafts.laidLetters(draft), letter) === drafts.countOf(boardOf(TILES), letter);
  });

/** @param {{ typing: Typing }} props */
function Lesson({ typing }) {
  const { game, draft } = typing;
  const typed = callsTyped(draft);
  const next = CALLS.at(typed);
  const say = (/** @type {string} */ text) => html`<${Note} kind="guidance">${text}<//>`;
  if (next && draft.turns[typed] && draft.turns[typed].seat !== next.seat) return say("Sue called first. Tap Undo.");
  if (next) return say(`${next.name} calls ${next.word}. Tap ${next.name}, and type the whole word.`);
  if (draft.hand !== "rest") return say("Both words are spelled and flipped. Tap Clean up.");
  if (drafts.isWhole(game, draft) && !hasTheTiles(draft)) return say("Those are not the table's tiles. Tap Undo.");
  return html`<${Advice} typing=${typing} />`;
}

/** @param {Typing} typing The made-up table, with the words so far flipped. */
function tableFor({ game, draft }) {
  const played = CALLS.slice(0, callsTyped(draft)).flatMap(({ seat, word }) => [
    { name: "calls", body: { seat, word } },
    { name: "scores", body: { seat } },
  ]);
  return preview(game, [{ name: "draws", body: { tiles: TILES } }, ...played]).board;
}

const Done = () => html`<section class="panel final stack">
  <h2>That is all there is to it</h2>
  <p>Sue scores 40. Bob scores 40 too: 10 for each ivory tile, the second E among them, and 5 for each orange one.</p>
  <p>Type each word as it is spelled, then the tiles that are left. If they do not add up, the pad helps you find why.</p>
  <button type="button" class="primary big" onClick=${leave}>Start the real game</button>
</section>`;

/** @returns {Typing} */
function practiceTyping() {
  const game = madeUpGame();
  const draft = steps[steps.length - 1];
  return {
    game,
    draft,
    tileOf: (letter) => ({ letter, bonus: 0 }),
    lightning: false,
    guessed: false,
    change: (changed) => setSteps([...steps, drafts.tidy(game, changed)]),
    look: (moved) => setSteps([...steps.slice(0, -1), moved]),
    score() {
      scored = callsTyped(draft) === CALLS.length && hasTheTiles(draft);
      update();
    },
  };
}

function Exercise() {
  const typing = practiceTyping();
  const actions = typing.draft.hand !== null && html`<${Onward} typing=${typing} />`;
  return html`<div class="status">
      <div class="practice-table">
        <span class="small">On the table</span>
        <${Tiles} label="The practice table" size="small" board=${tableFor(typing)} />
      </div>
      <${Lesson} typing=${typing} />
    </div>
    <div class="stage">
      <${Round} typing=${typing} actions=${actions} />
      <footer class="pad-foot">
        <button type="button" data-key="Control+Z" disabled=${steps.length === 1}
          onClick=${() => setSteps(steps.slice(0, -1))}>Undo</button>
        <button type="button" onClick=${leave}>Skip the practice</button>
      </footer>
    </div>`;
}

export const Practice = () => html`<header class="topbar client-bar"><h1>Practice: nothing here counts</h1></header>
  <main class="pad practice"><${scored ? Done : Exercise} /></main>`;
