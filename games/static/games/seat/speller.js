// Making a word, by typing it or by tapping its tiles.

import { html, useLayoutEffect, useRef, useState } from "../../kerflip/vendor/preact.js";
import { LETTERS } from "../client/asking.js";
import { Act, Face } from "../client/parts.js";
import { keep, send, table } from "../client/table.js";

export function Speller() {
  const { id, round, board } = table.game, slot = `${id}/${round}`;
  const word = table.kept.typing?.slot === slot ? table.kept.typing.word : ""; // kept through a pause or a reload
  const setWord = (typed) => { table.refusal = null; keep({ typing: { slot, word: typed } }); };
  const [tapped, setTapped] = useState([]), field = useRef();
  // A phone's keyboard would cover the tiles, so the field takes the focus only where there is a mouse.
  useLayoutEffect(() => { if (matchMedia("(hover: hover)").matches) field.current.focus(); }, []);

  // The tile under each letter: the one that was tapped, or else any free one.
  const taken = [];
  for (const letter of word) {
    taken.push([...tapped, ...board.keys()].find((at) => board[at].letter === letter && !taken.includes(at)));
  }
  const toggle = (at) => {
    const place = taken.indexOf(at);
    setTapped([...taken.filter((each) => each !== undefined && each !== at), ...(place < 0 ? [at] : [])]);
    setWord(place < 0 ? word + board[at].letter : word.slice(0, place) + word.slice(place + 1));
  };
  return html`<form class="stack" onSubmit=${(event) => { event.preventDefault(); send("calls", { word }); }}>
    <div class="tiles board dropping" role="group" aria-label="Tiles">
      ${board.map((tile, at) => html`<button type="button" class="tile" disabled=${tile.letter === "*"} aria-pressed=${taken.includes(at)} onClick=${() => toggle(at)}><${Face} tile=${tile} /></button>`)}
    </div>
    <div class="entry">
      <input ref=${field} ...${LETTERS} class="letters big" maxlength="40" aria-label="Your word" placeholder="Type or tap" enterkeyhint="send" value=${word} onInput=${(event) => setWord(event.target.value.toUpperCase().trim())} />
      <button type="button" aria-label="Clear" onClick=${() => setWord("")}>✕</button>
    </div>
    <div class="two"><${Act} type="submit" class="primary big" disabled=${!word}>Call it<//><${Act} onClick=${() => send("busts", { cause: "pass" })}>Pass<//></div>
  </form>`;
}
