// Where the cards lie on a board of a given size.

/** @import { Rules } from "../types" */
import { rowOf } from "./cards.js";

/** @typedef {{ x: number, y: number, w: number, h: number }} Spot */

// Measured in card widths.
const COLUMN = 1.07;
const PYRAMID_WIDTH = 6 * COLUMN + 1;
const CARD_HEIGHT = 1.4;
const TIGHTEST_ROW = 0.62;
const FAN = 0.6;
const PILE = 1.1;
const LARGEST_CARD_PX = 124;

/**
 * The piles go under the pyramid or beside its tip, whichever gives larger cards.
 * @param {number} width
 * @param {number} height
 * @param {Rules} rules
 */
export function layOut(width, height, rules) {
  const wasteOffset = PILE * (rules.openStock ? 2 : 1);
  const pilesWidth = wasteOffset + 1 + FAN * (rules.draw - 1);
  const overhang = pilesWidth - 2 * COLUMN;
  const tightHeight = CARD_HEIGHT + 6 * TIGHTEST_ROW;
  const under = Math.min(width / PYRAMID_WIDTH, height / (tightHeight + CARD_HEIGHT + 0.2));
  const beside = Math.min(width / (PYRAMID_WIDTH + overhang), height / (tightHeight + 0.3));
  const isUnder = under >= beside * 0.9;

  const w = Math.min(isUnder ? under : beside, LARGEST_CARD_PX);
  const h = w * CARD_HEIGHT;
  // With height to spare, the piles grow first: they are tapped the most.
  const spare = isUnder ? height / w - tightHeight - CARD_HEIGHT - 0.2 : 0;
  const pileScale = 1 + Math.min(0.45, spare / 6);
  const pilesHeight = isUnder ? h * pileScale + w * (0.2 + Math.min(0.4, spare / 8)) : 0;
  const rowStep = Math.min((height - pilesHeight - h) / 6, h * 0.72);
  const usedHeight = h + 6 * rowStep + pilesHeight;
  const top = (height - usedHeight) / 2;
  const margin = (width - PYRAMID_WIDTH * w) / 2;
  const left = isUnder ? margin : Math.max(margin, overhang * w);

  const pileWidth = w * pileScale;
  const pileGap = isUnder ? pileWidth * 0.2 : 0;
  const pilesLeft = isUnder
    ? (width - pilesWidth * pileWidth - pileGap) / 2
    : Math.max(0, left - (overhang + 0.7) * w);
  const pilesTop = isUnder ? top + usedHeight - h * pileScale : top;
  /** @type {(offset: number, gap?: number) => Spot} */
  const pile = (offset, gap = 0) => ({
    x: pilesLeft + offset * pileWidth + gap,
    y: pilesTop,
    w: pileWidth,
    h: h * pileScale,
  });

  return {
    stock: pile(0),
    stockTop: pile(PILE),
    /** @param {number} fanned How many cards show to its left. */
    waste: (fanned) => pile(wasteOffset + FAN * fanned, pileGap),
    /** @type {(place: number) => Spot} */
    pyramid: (place) => {
      const row = rowOf(place);
      const column = place - (row * (row + 1)) / 2 + (6 - row) / 2;
      return { x: left + column * COLUMN * w, y: top + row * rowStep, w, h };
    },
  };
}

/**
 * @param {HTMLElement} element
 * @param {Spot} spot
 * @param {number} layer
 */
export function putAt({ style }, { x, y, w, h }, layer) {
  style.cssText = `left:${x}px;top:${y}px;width:${w}px;height:${h}px;--w:${w}px;--h:${h}px;z-index:${layer}`;
}
