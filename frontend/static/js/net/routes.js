// The addresses that a table uses, by the names that they have on the server. The others are in
// site-routes.js and race/routes.js, to keep the table light.

/** @typedef {(id: string) => string} Route */
/** @typedef {(id: string, action: string) => string} ActionRoute */

export const pages = {
  home: "/",
  play: "/play",
  /** @type {Route} For a game that was dealt on this device. */
  offline: (id) => `/offline/${id}`,
  /** @type {ActionRoute} */
  setting: (name, value) => `/settings/${name}/${value}`,
  /** @type {Route} */
  game: (id) => `/games/${id}`,
  /** @type {Route} */
  again: (id) => `/games/${id}/again`,
  /** @type {Route} */
  review: (id) => `/games/${id}/review`,
  /** @type {Route} */
  result: (id) => `/games/${id}/result`,
};

export const api = {
  /** @type {Route} */
  embeddedMoves: (id) => `/api/embed/games/${id}/moves`,
  /** @type {ActionRoute} */
  game: (id, action) => `/api/games/${id}/${action}`,
};

export const sockets = {
  /** @type {(id: string, token?: string) => string} */
  game: (id, token = "") => `/ws/games/${id}?pongs=1&token=${token}`,
};
