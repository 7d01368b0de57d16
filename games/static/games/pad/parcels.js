// A phone stores its play under the server's address. A parcel takes all of it to another, after the # of a link.
// It holds no token, so an address that is mistyped opens no game.

/** @import { Kept } from "../client/game.js" */
/** @import { Journal } from "./kept.js" */

/** @typedef {{ id: string, link: string, pad: string, from: string, journal: Journal, kept: Kept }} Parcel */

/** @param {Parcel} parcel */
export function pack(parcel) {
  const bytes = new TextEncoder().encode(JSON.stringify(parcel));
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * Throws if the text is no parcel.
 * @param {string} text
 * @returns {Parcel}
 */
export function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return JSON.parse(new TextDecoder().decode(bytes));
}
