// A fountain of cards for a win.

import { drawFace } from "../board/cards.js";
import { putAt } from "../board/layout.js";

const CARDS = 39;

/** @param {HTMLElement} board */
export function celebrate(board) {
  const { clientWidth: width, clientHeight: height } = board;
  const w = Math.min(width, height) / 8;
  for (let index = 0; index < CARDS; index++) {
    const picture = document.createElement("span");
    picture.append(drawFace("A23456789TJQK"[index % 13] + "hsdc"[index % 4]));
    putAt(picture, { x: (width - w) / 2, y: height * 0.7, w, h: w * 1.4 }, 80);
    board.append(picture);
    const across = (Math.random() - 0.5) * width * 1.2;
    const up = height * (0.35 + Math.random() * 0.4);
    const turn = (Math.random() - 0.5) * 900;
    const flight = picture.animate(
      [
        { opacity: 0, transform: "scale(.3)", easing: "ease-out" },
        {
          opacity: 1,
          transform: `translate(${across / 2}px,${-up}px) rotate(${turn / 2}deg)`,
          easing: "ease-in",
        },
        { opacity: 0, transform: `translate(${across}px,${height / 3}px) rotate(${turn}deg)` },
      ],
      { duration: 1500, delay: index * 22, fill: "backwards" },
    );
    flight.onfinish = () => picture.remove();
  }
}
