// The addresses that a practice table does not need. Leaving them out keeps the table light.

export const sitePages = {
  daily: "/daily",
  climb: "/climb",
  /** @param {number} number */
  stage: (number) => `/climb/${number}`,
};

export const siteApi = {
  me: "/api/me",
  offlineGames: "/api/offline-games",
  newEmbeddedGame: "/api/embed/games",
};

/** @param {URLSearchParams} query */
export const dailyBoardSocket = (query) => `/ws/leaderboard/daily?${query}`;
