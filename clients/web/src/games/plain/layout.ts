// The other seats along the top, shared piles in the middle, and the viewer's at the bottom.

import { keyOf, OFF_THE_TABLE, type Pile, pileAt } from "../../table/board.js";
import { isPlayingCard } from "../../text/cards.js";
import { closedHand, isNarrow, isOpen, nearHand, plateSize, seatsFromViewer } from "../hands.js";
import { plateRows } from "../rows.js";
import { bySuit, clamp, gone, type Heap, type Plate, type Room, type Scene } from "../scene.js";
import type { View } from "../view.js";
import { shelf } from "./shelf.js";

/** In rems. Cards shrink to this before the table scrolls. */
const SMALLEST_CARD = 2.4;
/** A hand takes the room of at least this many cards, so that the table keeps its shape. */
const USUAL_HAND = 7;

export function layout(view: View, room: Room): Scene {
  const { width, height, rem } = room;
  const handCard = clamp(2.8 * rem, Math.min(width / 5.5, height * 0.15), 7.5 * rem);
  for (let card = handCard * 1.1; ; card *= 0.92) {
    const scene = layoutWith(view, room, handCard, card);
    if (!scene.extent || card * 0.92 < SMALLEST_CARD * rem) return scene;
  }
}

function layoutWith(view: View, room: Room, handCard: number, card: number): Scene {
  const { width, rem } = room;
  const [near = 0, ...others] = seatsFromViewer(view);
  const { lying, away } = pilesOf(view);
  const hand = pileAt(view.board, "hand", near);
  const shelfOf = (seat: number | undefined, size: number) => {
    const piles = lying.filter((pile) => pile.seat === seat && keyOf(pile) !== keyOf(hand));
    return shelf(view, piles, { card: size, span: width - rem, rem });
  };
  const small = Math.max(card * 0.6, SMALLEST_CARD * rem * 0.9);
  const far = farSeats(view, room, others, lying, small);
  const [shared, own] = [shelfOf(undefined, card), shelfOf(near, Math.max(small, card * 0.8))];

  const hasHand = lying.some((pile) => keyOf(pile) === keyOf(hand));
  const most = Math.max(USUAL_HAND, hand.cards.length);
  const handIn = (height: number) =>
    nearHand(hand, ordered(hand).cards, { ...room, height }, hasHand ? handCard : 0, most);
  const spare = handIn(room.height).top - far.height - shared.height - own.height;
  const height = room.height + Math.max(0, -spare);
  const bottom = handIn(height);

  const ownPlate = { place: hand, ...bottom.plate, width: plateSize(room).width };
  const plates = [ownPlate, ...far.plates];
  const leaving = away.map((pile) => {
    const plate = plates.find(({ place }) => place.seat === pile.seat);
    return gone(pile, plate ?? { x: width / 2, y: far.height }, small);
  });
  const heaps = [
    ...far.heaps,
    ...shared.heapsAt({ x: width / 2, y: far.height + Math.max(0, spare) / 2 }),
    ...own.heapsAt({ x: width / 2, y: bottom.top - own.height }),
    ...leaving,
    bottom.heap,
  ];
  const centre = { x: 0, y: far.height, width, height: handIn(room.height).top - far.height };
  return { heaps, plates, centre, extent: spare < 0 ? { width, height } : undefined };
}

/** Each under its plate: a hand of backs, then whatever else the seat has. */
function farSeats(view: View, room: Room, seats: number[], piles: Pile[], card: number) {
  const { rem } = room;
  if (seats.length === 0) return { plates: [], heaps: [], height: rem };
  const plateHeight = plateSize(room).height;
  const backWidth = (isNarrow(room) ? 1.9 : 2.7) * rem;
  const span = plateRows(seats, room, 0).pitch - rem / 2;
  const isHeld = ({ name, cards }: Pile) => name === "hand" && !isOpen(cards);
  const areas = seats.map((seat) => {
    const owned = piles.filter((pile) => pile.seat === seat);
    const held = owned.find(isHeld);
    const laid = owned.filter((pile) => pile !== held).map(ordered);
    const drop = plateHeight + (held ? backWidth * 0.95 : 0) + rem * 0.6;
    return { held, drop, rest: shelf(view, laid, { card, span, rem }) };
  });
  const rise = Math.max(...areas.map(({ drop, rest }) => drop + rest.height));
  const { plates, height } = plateRows(seats, room, rise);
  const heaps = plates.flatMap((plate: Plate, index): Heap[] => {
    const { held, drop = 0, rest } = areas[index] ?? {};
    const laid = rest?.heapsAt({ x: plate.x, y: plate.y - plateHeight / 2 + drop }) ?? [];
    if (!held) return laid;
    return [{ pile: held, sprites: closedHand(held.cards, plate, backWidth, room) }, ...laid];
  });
  return { plates, heaps, height: height + rem / 4 };
}

/** Those that the state lists, in its order, then any that only the effects have named. */
function pilesOf({ state, board }: View) {
  const listed = state.piles.map(({ name, seat }) => pileAt(board, name, seat));
  const unlisted = [...board.values()].filter(
    (pile) => pile.cards.length > 0 && !listed.includes(pile),
  );
  const away = unlisted.filter(({ name }) => OFF_THE_TABLE.includes(name));
  return { lying: [...listed, ...unlisted.filter((pile) => !away.includes(pile))], away };
}

/** Only a hand of playing cards has an order that the page can know. */
function ordered(pile: Pile): Pile {
  const isSortable = pile.name === "hand" && pile.cards.every(({ face }) => isPlayingCard(face));
  return isSortable ? { ...pile, cards: pile.cards.toSorted(bySuit) } : pile;
}
