// A simulated scorekeeper, on the pad's own pure modules. `Pad` is the screen and its buttons, and `Person` knows only
// the real table and what that screen shows. It reads rounds as JSON, and answers with what the pad would send.
// test_typing.py runs it beside the static files, laid out as they are served.

import { readFileSync } from "node:fs";
import { bonusOf } from "./games/pad/bonuses.js";
import { mayBeCopy, notOnTheTable, tapTile, tilesInRow } from "./games/pad/counting.js";
import * as drafts from "./games/pad/draft.js";
import { commandsOf, reckon } from "./games/pad/reckoning.js";
import { adviceFor, nextStep, onward, sideStep } from "./games/pad/steps.js";

const PATIENCE = 40;

class Pad {
  #draft = drafts.blank();
  #game;
  #inSet;
  sent = null;

  constructor(game, inSet) {
    this.#game = game;
    this.#inSet = inSet;
  }

  get #round() {
    const lightning = !this.#game.seats.some((seat) => seat.lightning);
    return { game: this.#game, draft: this.#draft, lightning, guessed: false };
  }

  #change(draft) {
    this.#draft = drafts.tidy(this.#game, draft);
  }

  get #row() {
    const { after, boards } = reckon(this.#game, this.#draft);
    const row = tilesInRow(this.#game, this.#draft, boards[this.#draft.hand] ?? after.board);
    return row.filter(({ taken }) => !taken).map(({ tile }) => tile);
  }

  get advice() {
    return adviceFor(this.#round)?.text ?? "";
  }

  get row() {
    return this.#row.map(({ letter }) => letter);
  }

  get hand() {
    return drafts.lettersInHand(this.#draft).map(({ letter }) => letter);
  }

  get button() {
    return nextStep(this.#game, this.#draft).label;
  }

  get otherButton() {
    return sideStep(this.#round)?.label;
  }

  /** Whether "It is another E" is offered. */
  get offersCopy() {
    return mayBeCopy(this.#draft, reckon(this.#game, this.#draft).boards[this.#draft.hand]);
  }

  wordOf(seat) {
    return drafts.wordOf(drafts.turnOf(this.#draft, seat));
  }

  player(seat) {
    this.#change(drafts.tapPlayer(this.#draft, seat, 0));
  }

  bust(cause) {
    this.#change(onward(this.#game, drafts.withTurnInHand(this.#draft, { bust: cause })));
  }

  key(letter) {
    if (letter === "*") this.#change(drafts.toggleLightning(this.#draft));
    else this.#change(drafts.insert(this.#draft, { letter, bonus: bonusOf(letter, this.#inSet, "") }));
  }

  erase() {
    this.#change(drafts.erase(this.#draft));
  }

  another() {
    this.#change(drafts.layCopy(this.#draft));
  }

  tap(letter) {
    const tile = this.#row.find((each) => each.letter === letter);
    this.#change(tile ? tapTile(this.#game, this.#draft, tile) : notOnTheTable(this.#draft, letter));
  }

  press() {
    const { scores, to } = nextStep(this.#game, this.#draft);
    if (scores) this.sent = commandsOf(this.#game, this.#draft);
    else this.#change(to);
  }

  pressOther() {
    this.#change(sideStep(this.#round).to);
  }
}

/** The letters of `these` that `those` lacks, counting repeats. */
function beyond(these, those) {
  const left = [...those];
  return [...these].filter((letter) => !(left.includes(letter) && left.splice(left.indexOf(letter), 1)));
}

class Person {
  /** Each thing that the pad said, up to scoring. */
  heard = [];

  constructor(pad, table, ways) {
    Object.assign(this, { pad, table, ways });
  }

  typeWords() {
    const { pad, ways } = this;
    for (const { seat, touches } of ways.words) {
      pad.player(seat);
      for (const { letter, taps, marks } of touches) {
        if (taps && pad.row.includes(letter)) pad.tap(letter);
        else pad.key(letter);
        if (marks && pad.offersCopy) pad.another();
      }
    }
    for (const [seat, cause] of this.table.busts) {
      pad.player(seat);
      pad.bust(cause);
    }
    if (!this.table.busts.length) pad.press();
    for (const letter of ways.unused) pad.key(letter);
  }

  /** @returns whether a word on the pad was not the one called */
  fixWord() {
    const { pad } = this;
    const [seat, word] = this.table.words.find(([each, called]) => pad.wordOf(each) !== called) ?? [];
    if (!seat) return false;
    pad.player(seat);
    while (!word.startsWith(pad.wordOf(seat))) pad.erase();
    for (const letter of word.slice(pad.wordOf(seat).length)) pad.key(letter);
    if (pad.button === "Clean up") pad.press();
    return true;
  }

  get shown() {
    return [...this.pad.row, ...this.pad.hand];
  }

  findMissing() {
    const [letter] = beyond(this.table.tiles, this.shown);
    if (letter === "*") this.pad.pressOther();
    else this.pad.key(letter);
  }

  checkAndScore() {
    if (this.ways.checks && this.fixWord()) return;
    const [missing] = this.ways.checks && this.pad.advice ? beyond(this.table.tiles, this.shown) : [];
    if (missing) this.pad.key(missing);
    else this.pad.press();
  }

  answer(advice) {
    const { pad } = this;
    if (/^Type the ivory tiles/.test(advice)) pad.press();
    else if (/^Compare the orange tiles|^The pad needs all/.test(advice)) this.findMissing();
    else if (/Which one is not on the table/.test(advice)) pad.tap(beyond(this.shown, this.table.tiles)[0]);
    else if (/^No word here flips/.test(advice)) this.fixWord() || pad.pressOther();
    else if (/^The table has|too short|already/.test(advice)) this.fixWord();
    else if (/^Are the words and tiles|^$/.test(advice)) this.checkAndScore();
    else throw new Error(`The person cannot answer: ${advice}`);
  }

  score() {
    this.typeWords();
    while (!this.pad.sent && this.heard.length < PATIENCE) {
      this.heard.push(this.pad.advice);
      this.answer(this.pad.advice);
    }
    return { commands: this.pad.sent, heard: this.heard };
  }
}

const { inSet, rounds } = JSON.parse(readFileSync(0, "utf8"));
const answers = rounds.map(({ game, table, ways }) => new Person(new Pad(game, inSet), table, ways).score());
process.stdout.write(JSON.stringify(answers));
