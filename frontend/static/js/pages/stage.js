// The page of a stage that the server dealt.

/** @import { Setup } from "../net/game.js" */
import { readSetup } from "../ui/page.js";
import { openPractice } from "../ui/practice.js";
import { addStage } from "../ui/stage.js";

addStage(openPractice(/** @type {Setup} */ (readSetup())));
