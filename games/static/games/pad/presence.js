// Tells the server that this pad has the game open, and whether it holds play, so that no reseating takes it away.

/** @import { Game } from "../client/game.js" */

import { newKey } from "../../kerflip/keys.js";
import { hasEnded } from "../client/progress.js";
import { storageAt } from "../client/storage.js";
import { request, table, update } from "../client/table.js";
import { journal, tab } from "./journal.js";
import { hasUnsentRounds } from "./outbox.js";
import { isOnPaper } from "./paper.js";

const REPORT_MS = 4000;
// By the last of these, the server can tell that a pad at an earlier address has gone silent.
const REPORTS_ON_CONNECTING = 4;

/** @type {ReturnType<typeof storageAt<{ id: string }>>} */
const stored = storageAt("kerflip.phone");
export const padId = stored.read().id ?? newKey();
stored.write({ id: padId });

export const presence = {
  /** Silent pads that had this game open at another address. */
  elsewhere: /** @type {{ pad: string, address: string }[]} */ ([]),
  game: "",
};

/** @type {string[]} */
let forgotten = [];
let reported = "";
let connection = { number: 0, reports: 0 };
let reporting = false;

/** @param {Game} game Once a game is under way, its keeper may play on at any time with no connection. */
function holdsPlay(game) {
  if (table.kept.carried) return false;
  const underWay = isOnPaper(game) || (game.round > 0 && Boolean(journal.keeper));
  return hasUnsentRounds(journal) || (underWay && !hasEnded(game));
}

/** @param {boolean} [again] even if there is nothing new to say */
export async function report(again = false) {
  const game = table.game;
  if (!game || !table.connected || tab.behind || reporting) return;
  const forget = forgotten;
  const body = JSON.stringify({ pad: padId, holds_play: holdsPlay(game), forget });
  const news = `${game.id} ${table.connections} ${body}`;
  if (news === reported && !again) return;
  if (connection.number !== table.connections) connection = { number: table.connections, reports: 0 };
  reported = news;
  reporting = true;
  const answer = await request(`games/${game.id}/pads`, { method: "POST", body })
    .then((response) => response.json())
    .catch(() => ({}));
  reporting = false;
  connection.reports = answer.elsewhere ? connection.reports + 1 : 0;
  const changed = presence.elsewhere.length > 0 || answer.elsewhere?.length > 0;
  if (answer.elsewhere) Object.assign(presence, { game: game.id, elsewhere: answer.elsewhere });
  if (answer.elsewhere && forget === forgotten) forgotten = [];
  if (changed) update();
  report();
}

/** @param {string[]} pads Their play has been taken over, or they had none. */
export function forgetPads(pads) {
  forgotten = pads;
  report();
}

setInterval(() => {
  const notBegun = table.game?.round === 0 && !hasEnded(table.game);
  if (notBegun || connection.reports < REPORTS_ON_CONNECTING) report(true);
}, REPORT_MS);
