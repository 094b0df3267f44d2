// The view for spectators, for racers who are done, and for everyone once a round is over.

/** @import { Race } from "../types" */
import { api, pages } from "../net/routes.js";
import { byId, showText } from "../ui/page.js";
import { gettext } from "../words.js";
import { showMatch } from "./match.js";
import { ownEntrant } from "./places.js";
import { showReactions } from "./reactions.js";
import { racePages } from "./routes.js";
import { breakText, clearsText, headlineOf, kindOf, NAME, sentencesOf } from "./sentences.js";
import { showStandings } from "./standings.js";

/**
 * @param {Race} race
 * @param {boolean} hasLaterRace Whether its rematch had already been raced when the page came.
 */
export function showWatch(race, hasLaterRace) {
  const { match } = race;
  const showsTable = race.phase === "over" && match.rounds_planned > 1;
  const sentences = sentencesOf(race);
  if (hasLaterRace) sentences.push(gettext("There has been a rematch since."));
  else if (race.rematch && match.over) sentences.push(gettext("A rematch has been opened."));
  byId("watch").classList.toggle("ended", match.over);
  byId("watch").classList.toggle("between", showsTable && !match.over);
  showText("kind", showsTable && match.over ? "" : kindOf(race));
  showText("subline", sentences.join("\n"));
  showText("clears", race.classroom && !(showsTable && match.over) ? clearsText(race) : "");
  byId("time-left").hidden = race.phase === "over";
  byId("late-code").hidden =
    !race.hosting || race.locked || match.full || match.round === match.rounds;
  byId("watch").classList.toggle("classroom", race.classroom);
  showChoices(race);
  showAfterwards(race, hasLaterRace);
  showReactions(race);
  byId("match").hidden = !showsTable;
  const podium = byId("podium");
  // A round's podium and a match's have different rows.
  if (podium.classList.contains("of-match") !== showsTable) podium.replaceChildren();
  podium.classList.toggle("of-match", showsTable);
  if (showsTable) showMatch(race);
  else showStandings(race);
}

/** @type {(race: Race, now: number) => void} What changes with time alone. */
export function tickWatch(race, now) {
  showHeadline(...headlineOf(race, now));
  showText("break", breakText(race, now));
}

/** @param {Race} race */
function showChoices({ actions, match, phase, has_report, seat }) {
  const isOver = phase === "over";
  for (const action of ["end", "hold"]) byId(action).hidden = !actions.includes(action);
  byId("wait-form").hidden = !actions.includes("wait");
  byId("leave-match").hidden = !actions.includes("leave");
  const leave = seat ? gettext("Leave the match") : gettext("Give up my seat");
  showText("leave-match", leave);
  const wait =
    match.round < match.rounds
      ? gettext("Join the next round")
      : gettext("Save me a seat in the rematch");
  showText("wait", wait);
  const end = match.rounds > 1 ? gettext("End this round") : gettext("End the race now");
  showText("end", isOver ? gettext("End the match") : end);
  const release = isOver ? gettext("Start the next round") : gettext("Stop holding");
  showText("hold", match.held ? release : gettext("Hold the next round"));
  byId("hold").classList.toggle("primary", match.held && isOver);
  // After a single race between friends the report only repeats the podium. My races links to it.
  byId("report").hidden = !has_report || (!!seat && match.rounds_planned === 1);
  byId("report").setAttribute("href", racePages.report(match.code));
}

/** @type {(race: Race, hasLaterRace: boolean) => void} */
function showAfterwards(race, hasLaterRace) {
  const own = ownEntrant(race);
  byId("afterwards").hidden = !race.match.over;
  const rematch = race.rematch ? gettext("Join the rematch") : gettext("Rematch");
  showText("rematch", hasLaterRace ? gettext("Go to the latest race") : rematch);
  byId("rematch").hidden = !!(race.challenge || race.duel);
  byId("another-duel").hidden = !race.duel;
  byId("own-review").hidden = !own || (race.match.rounds_planned > 1 && !race.classroom);
  byId("own-review").setAttribute("href", pages.review(race.game ?? ""));
  byId("challenge-back").hidden = !race.challenge || !own;
  byId("challenge-back").dataset.link = api.game(race.game ?? "", "challenge");
  // A challenge goes when its sender is deleted or its result is hidden.
  const hasGhost = race.entrants.some(({ kind, tag }) => kind === "ghost" && tag);
  byId("challenge-link").hidden = !race.challenge || !hasGhost;
  byId("challenge-link").setAttribute("href", racePages.challenge(race.challenge ?? ""));
}

/**
 * The name has an element of its own: a browser's translator then leaves it alone, and a
 * right-to-left name does not take the verb with it.
 * @type {(sentence: string, name: string) => void}
 */
function showHeadline(sentence, name) {
  const headline = byId("headline");
  const [before, after] = sentence.split(NAME);
  const isNamed = after !== undefined;
  if (headline.textContent === (isNamed ? before + name + after : before)) return;
  const isolated = Object.assign(document.createElement("bdi"), { textContent: name });
  isolated.setAttribute("translate", "no");
  headline.replaceChildren(before, ...(isNamed ? [isolated, after] : []));
}
