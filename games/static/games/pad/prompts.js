// What the pad says about the round that is being typed.

/** @import { Game } from "../client/game.js" */

import { now } from "../../kerflip/clock.js";
import { html } from "../../kerflip/vendor/preact.js";
import { Note } from "../client/frame.js";
import { Countdown } from "../client/parts.js";
import { table } from "../client/table.js";
import { isBlank, isDropped, isRacing, isWhole, seatsMissing, tilesMissing } from "./draft.js";
import { doubtAbout } from "./reckoning.js";
import { currentDraft } from "./typing.js";

/** @param {{ game: Game }} props */
export function Doubt({ game }) {
  const draft = currentDraft();
  const ripe =
    (isWhole(game, draft) && (draft.hand === "rest" || draft.reopened || isDropped(game))) ||
    tilesMissing(game, draft) < 0;
  const doubt = !isBlank(draft) && !table.refusal && ripe && doubtAbout(game, draft);
  return doubt && html`<${Note} kind="warn">${doubt}<//>`;
}

/** @param {{ game: Game }} props It only counts down: the scorekeeper records what came of it. */
export function RunningTimer({ game }) {
  const draft = currentDraft();
  const seconds = game.rules.timer_seconds;
  const at = game.deadline ? Date.parse(game.deadline.at) : draft.timer && draft.timer + seconds * 1000;
  const spellingHasBegun = at && at < now() && !isRacing(draft);
  if (!at || spellingHasBegun || !seatsMissing(game, draft).length) return null;
  return html`<${Countdown} at=${at} seconds=${seconds} label="Time to call" over="Time is up" />`;
}
