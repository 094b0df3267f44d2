// The addresses that only races use. They are apart from net/routes.js to keep the table light.

/** @import { ActionRoute, Route } from "../net/routes.js" */

export const racePages = {
  /** @type {Route} */
  race: (code) => `/race/${code}`,
  /** @type {Route} */
  report: (code) => `/race/${code}/report`,
  /** @type {Route} */
  challenge: (code) => `/challenge/${code}`,
};

export const raceApi = {
  /** @type {ActionRoute} */
  race: (code, action) => `/api/races/${code}/${action}`,
  duels: "/api/duels",
  cancelDuel: "/api/duels/cancel",
};

/** @type {Route} */
export const raceSocket = (code) => `/ws/races/${code}?compact=1`;
