// The page of a practice game that the server dealt.

/** @import { Setup } from "../net/game.js" */
import { readSetup } from "../ui/page.js";
import { openPractice } from "../ui/practice.js";

openPractice(/** @type {Setup} */ (readSetup()));
