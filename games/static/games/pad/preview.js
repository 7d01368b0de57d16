// What the server will make of a command: points, cards, busts, the pouch and the end. It refuses nothing, and it
// decides nothing: the server judges every command again. tests/games/test_preview.py holds it to games.rules.

/** @import { BustCause, Call, Command, Game, Seat, Tile } from "../client/game.js" */

import { isHold } from "../client/cases.js";
import { stillPlaying } from "../client/progress.js";

const IVORY_POINTS = 10;
const ORANGE_POINTS = 5;
const LIGHTNING_POINTS = 25;
export const LIGHTNING = "*";

/** @type {Record<number, number | undefined>} */
const DRAW_SIZES = { 2: 10, 3: 12, 4: 12 };

/**
 * @param {string} tiles
 * @returns {Tile[]}
 */
export function boardOf(tiles) {
  const written = tiles.match(/[A-Z][1-3]?|\*/g) ?? [];
  return written.map((tile) => ({ letter: tile[0], bonus: Number(tile[1] ?? 0), side: "ivory" }));
}

/**
 * The best free tile for each letter: ivory, then the higher bonus, then the first. Null where there is none.
 * @param {string} word
 * @param {Tile[]} board
 */
export function pick(word, board) {
  const merit = (/** @type {number} */ at) => (board[at].side === "ivory" ? 10 : 0) + board[at].bonus;
  /** @type {(number | null)[]} */
  const taken = [];
  for (const letter of word) {
    const free = [...board.keys()].filter((at) => board[at].letter === letter && !taken.includes(at));
    taken.push(free.sort((a, b) => merit(b) - merit(a))[0] ?? null);
  }
  return taken;
}

/**
 * @param {Game} game
 * @param {string} word
 */
function spell(game, word) {
  const positions = pick(word, game.board);
  const tiles = positions.flatMap((at) => (at === null ? [] : [game.board[at]]));
  if (tiles.length < word.length) return { positions, points: null, cards: 0 };
  const ivory = tiles.filter((tile) => tile.side === "ivory");
  const bonus = ivory.reduce((sum, tile) => sum + tile.bonus, 0);
  const points = IVORY_POINTS * ivory.length + ORANGE_POINTS * (word.length - ivory.length);
  return { positions, points, cards: Math.min(bonus, game.deck) };
}

/** @param {Seat} seat */
export function totalOf(seat) {
  if (seat.forfeited) return seat.points;
  const cards = (seat.values ?? []).reduce((sum, value) => sum + value, 0);
  return seat.points + cards + (seat.lightning ? LIGHTNING_POINTS : 0);
}

/**
 * The highest total, then the fewest cards. Level players share a place, and a leaver comes last. Several leavers get
 * none, since only the server knows who left first.
 * @param {Game} game
 * @param {Seat} seat
 */
function placeOf(game, seat) {
  const stayed = stillPlaying(game);
  if (seat.forfeited) return stayed.length + 1 === game.seats.length ? game.seats.length : null;
  const ahead = stayed.filter((other) => (totalOf(other) - totalOf(seat) || seat.cards - other.cards) > 0);
  return ahead.length + 1;
}

/** @param {Game} game The seats, each with the total and the place that confirming would give it. */
export const placed = (game) =>
  game.seats.map((seat) => ({ ...seat, total: totalOf(seat), place: placeOf(game, seat) }));

/** @param {Game} game The seats that have neither called nor bust. */
export function silentSeats(game) {
  const silent = stillPlaying(game).filter(({ seat, bust }) => !bust && !callOf(game, seat));
  return silent.map(({ seat }) => seat);
}

/** @param {Game} game */
export const unscored = (game) => game.calls.filter((call) => ["waiting", "open"].includes(call.status));

/**
 * @param {Game} game
 * @param {number} seat
 */
const callOf = (game, seat) => game.calls.find((call) => call.seat === seat);

/** @param {Game} game */
export const isBegun = (game) => game.round_begun > game.round;

/** @param {Game} game */
function endIfDue(game) {
  if (game.draw_size === null) game.ended_by = "forfeits";
  else if (game.pouch < game.draw_size) game.ended_by = "pouch";
  else if (game.time_called && !game.rounds_owed && !isBegun(game)) game.ended_by = "time";
  game.phase = game.ended_by ? "revealing" : "drawing";
}

/** @param {Game} game */
function clearRound(game) {
  Object.assign(game, { board: [], calls: [], recycled: [], swept: [], lightning_taken_by: null, deadline: null });
  game.ended_by = null;
  game.cases = game.cases.filter((each) => !isHold(each));
  for (const seat of game.seats) Object.assign(seat, { bust: null, values: null });
}

/**
 * @param {Game} game
 * @param {number} number
 * @param {BustCause} cause
 */
function bust(game, number, cause) {
  const seat = game.seats[number - 1];
  const call = callOf(game, number);
  if (seat.bust) return;
  seat.bust = cause;
  if (call?.status === "scored") seat.points -= call.points ?? 0;
  if (call?.status === "open") call.cards = 0;
  if (call) Object.assign(call, { status: "bust", points: 0, positions: null });
}

/**
 * @param {Game} game
 * @param {number} number
 */
function score(game, number) {
  const seat = game.seats[number - 1];
  const call = unscored(game).find((each) => each.seat === number);
  const { positions, points, cards } = spell(game, call?.word ?? "");
  if (!call || points === null) return;
  Object.assign(call, { status: "scored", points, cards, positions: null });
  game.board = game.board.map((tile, at) => (positions.includes(at) ? { ...tile, side: "orange" } : tile));
  seat.points += points;
  seat.cards += cards;
  game.deck -= cards;
  if (game.board.some((tile) => tile.letter === LIGHTNING) && !game.seats.some((each) => each.lightning)) {
    seat.lightning = true;
    game.lightning_taken_by = number;
  }
}

/** @param {Game} game */
function redraw(game) {
  game.pouch += game.board.length;
  clearRound(game);
  endIfDue(game);
}

/** @param {Game} game */
function takeBackRound(game) {
  for (const call of game.calls.filter((each) => each.status !== "open")) {
    const seat = game.seats[call.seat - 1];
    seat.points -= call.points ?? 0;
    seat.cards -= call.cards;
    game.deck += call.cards;
  }
  if (game.lightning_taken_by) game.seats[game.lightning_taken_by - 1].lightning = false;
  game.pouch += game.board.length - game.recycled.length;
  game.round -= 1;
  for (const seat of game.seats) seat.penalty_due = seat.bust === "penalty";
  game.phase = "drawing";
  clearRound(game);
}

/**
 * @param {Game} game
 * @param {number} seat
 */
function tieWithLast(game, seat) {
  const last = game.calls.at(-1)?.seat ?? seat;
  const tie = game.cases.find((each) => each.kind === "tie" && each.seats.includes(last));
  if (tie) tie.seats.push(seat);
  else game.cases.push({ id: 0, kind: "tie", seats: [last, seat] });
}

/**
 * Settles the first case that holds the game.
 * @param {Game} game
 * @param {string} choice
 */
function settle(game, choice) {
  const settled = game.cases.find(isHold);
  game.cases = game.cases.filter((each) => each !== settled);
  if (settled?.kind === "challenge") {
    const [challenger, caller] = settled.seats;
    bust(game, choice === "valid" ? challenger : caller, "challenge");
    score(game, caller);
  } else if (choice === "redraw") {
    redraw(game);
  } else if (settled?.kind === "tie") {
    const order = choice.split(",").flatMap((seat) => callOf(game, Number(seat)) ?? []);
    game.calls = game.calls.map((call) => (settled.seats.includes(call.seat) && order.shift()) || call);
  }
}

/** @type {Record<string, ((game: Game, body: Required<Command["body"]>) => void) | undefined>} */
const EFFECTS = {
  draws(game, { tiles }) {
    clearRound(game);
    game.board = boardOf(tiles);
    game.pouch -= game.board.length;
    game.round += 1;
    game.rounds_owed = Math.max(0, game.rounds_owed - 1);
    game.phase = "calling";
    for (const seat of game.seats) {
      if (seat.penalty_due && !seat.forfeited) seat.bust = "penalty";
      seat.penalty_due = false;
    }
  },
  calls(game, { seat, word, early, tied }) {
    if (game.seats[seat - 1].bust) return;
    if (tied) tieWithLast(game, seat);
    if (!early) game.calls.push({ seat, word, status: "waiting", points: null, cards: 0 });
  },
  busts: (game, { seat, cause }) => bust(game, seat, cause),
  scores: (game, { seat }) => score(game, seat),
  helps(game, { seat, word, refused_by }) {
    if (refused_by?.length) bust(game, seat, "unhelped");
    else Object.assign(callOf(game, seat) ?? {}, { word });
  },
  challenges: (game, { seat, target }) => game.cases.push({ id: 0, kind: "challenge", seats: [seat, target] }),
  appeals: (game, { seat }) => game.cases.push({ id: 0, kind: "appeal", seats: [seat] }),
  rulings: (game, { choice }) => settle(game, choice),
  settlements: (game, { choice }) => settle(game, choice),
  redraws: redraw,
  rewinds: takeBackRound,
  forfeits(game, { seat }) {
    game.seats[seat - 1].forfeited = true;
    game.draw_size = DRAW_SIZES[stillPlaying(game).length] ?? null;
    endIfDue(game);
  },
  endings: (game) => Object.assign(game, { phase: "revealing", ended_by: "decision" }),
  cards(game, { seat, values, counted }) {
    const holder = game.seats[seat - 1];
    holder.values = values;
    if (!counted) return;
    game.deck = Math.max(0, game.deck + holder.cards - values.length);
    holder.cards = values.length;
  },
  confirmations(game) {
    game.phase = "finished";
    game.seats = placed(game);
  },
};

/** @param {Game} game */
function cleanUp(game) {
  const onTable = [...game.board.keys()].filter((at) => {
    return game.board[at].letter !== LIGHTNING || !game.lightning_taken_by;
  });
  game.recycled = onTable.filter((at) => game.board[at].side === "ivory");
  game.swept = onTable.filter((at) => game.board[at].side === "orange");
  game.pouch += game.recycled.length;
  endIfDue(game);
}

/** @param {Game} game */
function moveOn(game) {
  if (game.phase === "calling" && !silentSeats(game).length) game.phase = "scoring";
  if (game.phase !== "scoring") return;
  const [open, ...waiting] = unscored(game);
  for (const call of waiting) Object.assign(call, { status: "waiting", points: null, cards: 0, positions: null });
  if (open) Object.assign(open, { status: "open", ...spell(game, open.word) });
  else cleanUp(game);
}

/**
 * The game after these commands. `rewinds` stands for taking back the whole of the latest round.
 * @param {Game} before
 * @param {Command[]} commands
 * @returns {Game}
 */
export function preview(before, commands) {
  const game = structuredClone(before);
  for (const { name, body } of commands) {
    EFFECTS[name]?.(game, /** @type {Required<Command["body"]>} */ (body));
    moveOn(game);
  }
  return game;
}
