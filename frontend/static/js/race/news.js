// What a racer at the table is told about the others.

/** @import { Race } from "../types" */
import { isFinal } from "../engine/position.js";
import { notify } from "../ui/feedback.js";
import { gettext } from "../words.js";
import { isHalfCleared, ownEntrant } from "./places.js";
import { isolated, shownName } from "./rows.js";
import { lastCallText } from "./sentences.js";

/** @type {(race: Race, before: Race) => void} */
export function tellNews(race, before) {
  const [leader] = race.entrants;
  const own = ownEntrant(race);
  if (before.entrants[0]?.status !== "won" && leader?.status === "won" && leader !== own)
    notify(
      gettext("%(name)s cleared it. Play on, or Finish.", { name: isolated(shownName(leader)) }),
    );
  if (race.duel && !own?.walked_out) tellOfOpponent(race, before);
  if (race.last_call_at && !before.last_call_at)
    notify(
      isHalfCleared(race)
        ? lastCallText(race)
        : gettext("Nobody is playing on. The race ends in a minute, unless someone does."),
    );
}

/** @type {(race: Race, before: Race) => void} */
function tellOfOpponent(race, before) {
  const [present, past] = [race, before].map(({ entrants }) =>
    entrants.find(({ seat }) => seat !== race.seat),
  );
  if (!present || !past) return;
  const values = { name: isolated(present.name) };
  if (present.walked_out && !past.walked_out)
    notify(gettext("%(name)s walked out, so you win. Play on, or Finish.", values));
  else if (past.connected && !present.connected && !isFinal(present) && !present.walked_out)
    notify(gettext("%(name)s is away. If they stay away, you win.", values));
}
