// What the pad keeps for a table that scores on paper, and enters just its totals.

/** @import { Game, PaperSheet } from "../client/game.js" */

import { keep, table } from "../client/table.js";

/**
 * @param {Game} game
 * @returns {PaperSheet} with no `chosen` until the table has said how it keeps score
 */
export const sheetFor = (game) =>
  table.kept.paper?.game === game.id ? table.kept.paper : { game: game.id, totals: {}, cards: {} };

/**
 * @param {Game} game
 * @param {Partial<PaperSheet>} changes
 */
export const writeSheet = (game, changes) => keep({ paper: { ...sheetFor(game), ...changes } });

/** @param {Game} game A paused game takes no command, so it does not say whether it will take this one. */
export const isOnPaper = (game) => sheetFor(game).chosen === "paper" && Boolean(game.variants.totals || game.paused);
