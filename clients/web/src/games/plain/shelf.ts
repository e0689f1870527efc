// Piles of any name and size, set side by side in as many lines as they need.

import type { Card, Pile } from "../../table/board.js";
import { wordingOf } from "../../text/wording.js";
import { flow } from "../rows.js";
import { cardBox, chunks, type Heap, type Point, range, stack, TALL } from "../scene.js";
import type { View } from "../view.js";
import { homeOf } from "./input.js";

/** Only the top card of these matters, as a rule. */
const SQUARED_UP = ["stock", "discard", "discards", "waste"];
/** In card widths: between open cards, between their rows, and for all that lie face down. */
const STEP = 0.56;
const RISE = 0.9;
const BACKS = 0.3;
/** In rems. */
const CAPTION = { letter: 0.42, widest: 7, height: 1.7 };

export interface Shelf {
  height: number;
  /** The point is the middle of its top edge. */
  heapsAt(top: Point): Heap[];
}

interface Sizes {
  card: number;
  span: number;
  rem: number;
}

export function shelf(view: View, piles: Pile[], sizes: Sizes): Shelf {
  const blocks = piles.map((pile) => blockOf(view, pile, sizes));
  const widths = blocks.map(({ width }) => width);
  const spots = flow(widths, sizes.span, sizes.card * 0.25);
  const rises = range((spots.at(-1)?.row ?? -1) + 1).map((row) =>
    Math.max(...blocks.map(({ height }, index) => (spots[index]?.row === row ? height : 0))),
  );
  const above = (row: number) => rises.slice(0, row).reduce((sum, rise) => sum + rise, 0);
  return {
    height: above(rises.length),
    heapsAt: (top) =>
      blocks.map((block, index) => {
        const { x = 0, row = 0 } = spots[index] ?? {};
        return block.heapAt({ x: top.x + x, y: top.y + above(row) });
      }),
  };
}

function blockOf(view: View, pile: Pile, sizes: Sizes) {
  const { rem } = sizes;
  const isHand = pile.name === "hand" && pile.seat !== undefined;
  const caption = isHand ? undefined : wordingOf(view.state).pile(pile.name);
  const captionWidth = Math.min(CAPTION.widest, (caption?.length ?? 0) * CAPTION.letter) * rem;
  const block = isSquared(view, pile) ? squared(view, pile, sizes.card) : spread(pile, sizes);
  return {
    width: Math.max(block.width, captionWidth),
    height: block.height + (isHand ? 0.5 : CAPTION.height) * rem,
    heapAt: (top: Point): Heap => ({ ...block.heapAt(top), caption }),
  };
}

function isSquared(view: View, pile: Pile): boolean {
  const { name, cards } = pile;
  const beneath = cards.slice(0, -1).filter(({ face }) => face);
  const isWanted = ({ face }: Card) =>
    view.state.choices.some(
      (each) => each.cards.includes(face) && homeOf(view, each, face) === pile,
    );
  return beneath.length === 0 || (SQUARED_UP.includes(name) && !beneath.some(isWanted));
}

function squared({ isReplay }: View, pile: Pile, width: number) {
  const heapAt = ({ x, y }: Point): Heap => ({
    ...stack(pile, cardBox(x - width / 2, y, width), isReplay && pile.name === "stock"),
    showsCount: pile.cards.length > 1,
  });
  return { width, height: width * TALL, heapAt };
}

function spread(pile: Pile, { card: size, span }: Sizes) {
  const firstOpen = pile.cards.findIndex(({ face }) => face);
  const backs = pile.cards.slice(0, firstOpen);
  const indent = backs.length > 0 ? BACKS * size : 0;
  const fits = Math.max(1, Math.floor((span - indent - size) / (STEP * size)) + 1);
  const rows = chunks(pile.cards.slice(firstOpen), fits);
  const width = indent + size * (1 + STEP * ((rows[0]?.length ?? 1) - 1));
  function heapAt({ x, y }: Point): Heap {
    const lay = (card: Card, along: number, line: number) => ({
      card,
      ...cardBox(x - width / 2 + along, y + line * RISE * size, size),
    });
    const sprites = [
      ...backs.map((card, index) => lay(card, (indent * index) / backs.length, 0)),
      ...rows.flatMap((row, line) =>
        row.map((card, index) => lay(card, indent + index * STEP * size, line)),
      ),
    ];
    return { pile, sprites };
  }
  return { width, height: size * (TALL + RISE * (rows.length - 1)), heapAt };
}
