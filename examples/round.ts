// Plays the rulebook's example through a generated client. docs/api.md says how to run it.
import createClient from "openapi-fetch";
import type { paths } from "./kerflip.js";

const [baseUrl, token] = process.argv.slice(2);
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });

const created = await api.POST("/api/v1/games", { body: { players: ["Sue", "Bob"] } });
if (created.error) throw new Error(created.error.detail);
const params = { path: { game: created.data.id } };

await api.POST("/api/v1/games/{game}/draws", { params, body: { tiles: "NOSEHRATIL" } });
await api.POST("/api/v1/games/{game}/calls", { params, body: { seat: 1, word: "NOSE" } });
await api.POST("/api/v1/games/{game}/calls", { params, body: { seat: 2, word: "HORSE" } });

for (const seat of [1, 2]) {
  const { data, error } = await api.POST("/api/v1/games/{game}/scores", { params, body: { seat } });
  if (error) throw new Error(error.detail);
  for (const event of data.events) {
    if (event.type === "word_scored") console.log(event.data.word, event.data.points);
  }
}
