// A tournament and an entrant, with every optional field left out; and two calls that must not compile.
import createClient from "openapi-fetch";
import type { paths } from "./kerflip.js";

const [baseUrl, token] = process.argv.slice(2);
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });

const cup = await api.POST("/api/v1/tournaments", { body: { name: "Winter Open" } });
if (cup.error) throw new Error(cup.error.detail);
const params = { path: { tournament: cup.data.id } };
const entrant = await api.POST("/api/v1/tournaments/{tournament}/entrants", { params, body: { name: "Sue" } });
console.log(cup.data.rounds, entrant.data?.name);

export function mistakes() {
  // @ts-expect-error: a tournament needs its name
  api.POST("/api/v1/tournaments", { body: {} });
  // @ts-expect-error: there is no such pairing
  api.POST("/api/v1/tournaments", { body: { name: "Cup", pairing: "random" } });
}
