// How far a game has got, and who is still in it.

/** @import { Game } from "./game.js" */

/** @param {Game | null} game */
export const hasEnded = (game) => game?.phase === "finished" || game?.phase === "void";

/** @param {Game} game */
export const stillPlaying = (game) => game.seats.filter((seat) => !seat.forfeited);

/** @param {Game} game The numbers of those who are still playing. */
export const seatsInPlay = (game) => stillPlaying(game).map(({ seat }) => seat);
