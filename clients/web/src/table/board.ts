// The cards on the table. Each keeps its id from pile to pile, which is what lets it be animated.

import type { CardsMoved, Effect, Event, State } from "varaq/v1";
import { JOKER } from "../text/cards.js";

export interface Place {
  name: string;
  seat?: number | undefined;
}

export interface Card {
  id: number;
  /** Empty while the viewer may not see it. */
  face: string;
  /** Where it last came from. */
  from?: Place | undefined;
}

/** From the bottom up. */
export interface Pile extends Place {
  cards: readonly Card[];
}

export type Board = ReadonlyMap<string, Pile>;

/** Places that a state does not list. */
export const OFF_THE_TABLE = ["deck", "aside", "won"];

let lastId = 0;

export function keyOf({ name, seat }: Place): string {
  return seat === undefined ? name : `${name}:${seat}`;
}

export function pileAt(board: Board, name: string, seat?: number): Pile {
  return board.get(keyOf({ name, seat })) ?? { name, seat, cards: [] };
}

/** The board that a state describes, with the ids of the board before it wherever they fit. */
export function boardOf(state: State, before: Board): Board {
  const board = new Map([...before].filter(([, pile]) => OFF_THE_TABLE.includes(pile.name)));
  for (const { name, seat, hidden, cards, playedBy } of state.piles) {
    const spare = [...pileAt(before, name, seat).cards];
    const faces = [...Array<string>(hidden).fill(""), ...cards];
    const same = faces.map((face) => takeAt(spare, spare.findIndex(showing(face))));
    const laid = faces.map((face, index) => {
      const player = playedBy[index];
      const from = player === undefined ? undefined : { name: "hand", seat: player };
      return { ...(same[index] ?? spare.shift() ?? { id: ++lastId, from }), face };
    });
    board.set(keyOf({ name, seat }), { name, seat, cards: laid });
  }
  return board;
}

/** `lifted` are the ids that the player picked up, which tell two equal cards apart. */
export function afterEffect(
  board: Board,
  { kind }: Effect,
  event: Event,
  lifted: number[] = [],
): Board {
  switch (kind.case) {
    case "dealStarted":
      return new Map();
    case "cardsMoved":
      return moved(board, kind.value, event.move, lifted);
    case "cardsShown": {
      const { place, cards } = kind.value;
      return place ? edited(board, place, (held) => turnUp(held, cards)) : board;
    }
    case "moveUndone":
      return kind.value.turnedDown.reduce(
        (result, name) => edited(result, { name }, turnDown),
        board,
      );
    default:
      return board;
  }
}

function moved(board: Board, effect: CardsMoved, move: string, lifted: number[]): Board {
  const { source, destination, cards, hidden } = effect;
  if (!source || !destination) return board;
  const left = [...pileAt(board, source.name, source.seat).cards];
  const faces = [...Array<string>(hidden).fill(""), ...cards];
  const carried = faces.toReversed().map((face) => {
    const index = [
      left.findIndex((card) => card.face === face && lifted.includes(card.id)),
      left.findLastIndex(showing(face)),
      face ? left.findLastIndex(showing("")) : left.length - 1,
    ].find((each) => each >= 0);
    return { id: takeAt(left, index ?? -1)?.id ?? ++lastId, face, from: source };
  });
  const lay = (held: Card[]) => held.toSpliced(positionIn(held, move), 0, ...carried.toReversed());
  return edited(
    edited(board, source, () => left),
    destination,
    lay,
  );
}

/** Cards go on top, unless the move names another position in a meld. */
function positionIn(held: Card[], move: string): number {
  if (move.endsWith(" low")) return 0;
  const joker = move.startsWith("swap ") ? held.findLastIndex(showing(JOKER)) : -1;
  return joker < 0 ? held.length : joker;
}

function turnUp(held: Card[], faces: string[]): Card[] {
  const unseen = [...faces];
  const turned = held
    .toReversed()
    .map((card) => ({ ...card, face: card.face || (unseen.pop() ?? "") }));
  return turned.toReversed();
}

function turnDown(held: Card[]): Card[] {
  return held.map((card) => (card === held.at(-1) ? { ...card, face: "" } : card));
}

function edited(board: Board, { name, seat }: Place, edit: (held: Card[]) => Card[]): Board {
  const cards = edit([...pileAt(board, name, seat).cards]);
  return new Map(board).set(keyOf({ name, seat }), { name, seat, cards });
}

function takeAt(cards: Card[], index: number): Card | undefined {
  return index < 0 ? undefined : cards.splice(index, 1)[0];
}

function showing(face: string) {
  return (card: Card) => card.face === face;
}
