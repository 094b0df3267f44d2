// Where the cards lie on a board of a given size.

/** @import { Rules } from "../types" */
import { rowOf } from "./cards.js";

/** @typedef {{ x: number, y: number, w: number, h: number }} Spot */

// Measured in card widths.
const COLUMN = 1.04;
const CARD_HEIGHT = 1.4;
const TIGHTEST_ROW = 0.62;
const FAN = 0.6;
const PILE = 1.1;
const PILE_DEPTH = 0.17;
const LARGEST_CARD_PX = 180;

/**
 * The piles go under the pyramid or beside its tip, whichever gives larger cards.
 * @param {number} width
 * @param {number} height
 * @param {Rules} rules
 * @param {boolean} isStockRight
 */
export function layOut(width, height, rules, isStockRight) {
  const lastRow = (rules.rows ?? 7) - 1;
  const pyramidWidth = lastRow * COLUMN + 1;
  const wasteOffset = PILE * (rules.openStock ? 2 : 1);
  const pilesWidth = wasteOffset + 1 + FAN * (rules.draw - 1);
  const overhang = pilesWidth - (lastRow / 2 - 1) * COLUMN;
  const tightHeight = CARD_HEIGHT + lastRow * TIGHTEST_ROW;
  const tightUnder = tightHeight + CARD_HEIGHT + 0.2 + PILE_DEPTH;
  const under = Math.min(width / pyramidWidth, height / tightUnder);
  const beside = Math.min(width / (pyramidWidth + overhang), height / (tightHeight + 0.3));
  const isUnder = under >= beside * 0.9;

  const w = Math.min(isUnder ? under : beside, LARGEST_CARD_PX);
  const h = w * CARD_HEIGHT;
  // With height to spare, the piles grow first: they are tapped the most.
  const spare = isUnder ? height / w - tightUnder : 0;
  const pileScale = 1 + Math.min(0.45, spare / 6);
  const pileHeight = (h + w * PILE_DEPTH) * pileScale;
  const pilesHeight = isUnder ? pileHeight + w * (0.2 + Math.min(0.4, spare / 8)) : 0;
  const rowStep = Math.min((height - pilesHeight - h) / lastRow, h * 0.72);
  const usedHeight = h + lastRow * rowStep + pilesHeight;
  const top = (height - usedHeight) / 2;
  const margin = (width - pyramidWidth * w) / 2;
  const left = isUnder ? margin : Math.max(margin, overhang * w);
  const pyramidLeft = isStockRight ? width - left - pyramidWidth * w : left;

  const pileWidth = w * pileScale;
  const pileGap = isUnder ? pileWidth * 0.2 : 0;
  const pilesLeft = isUnder
    ? (width - pilesWidth * pileWidth - pileGap) / 2
    : Math.max(0, left - (overhang + 0.7) * w);
  const pilesTop = isUnder ? top + usedHeight - pileHeight : top;
  /** @type {(offset: number, gap?: number) => Spot} */
  const pile = (offset, gap = 0) => {
    const x = pilesLeft + offset * pileWidth + gap;
    return {
      x: isStockRight ? width - x - pileWidth : x,
      y: pilesTop,
      w: pileWidth,
      h: h * pileScale,
    };
  };

  return {
    stock: pile(0),
    stockTop: pile(PILE),
    /** @param {number} fanned How many cards show to its left. */
    waste: (fanned) =>
      // A fan always opens to the right, which leaves each card's index in view.
      pile(wasteOffset + FAN * (isStockRight ? rules.draw - 1 - fanned : fanned), pileGap),
    /** @type {(place: number) => Spot} */
    pyramid: (place) => {
      const row = rowOf(place);
      const column = place - (row * (row + 1)) / 2 + (lastRow - row) / 2;
      return { x: pyramidLeft + column * COLUMN * w, y: top + row * rowStep, w, h };
    },
  };
}

/**
 * @param {HTMLElement} element
 * @param {Spot} spot
 * @param {number} layer
 */
export function putAt({ style }, { x, y, w, h }, layer) {
  style.cssText = `left:${x}px;top:${y}px;width:${w}px;height:${h}px;--w:${w}px;z-index:${layer}`;
}
