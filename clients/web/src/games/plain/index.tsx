// For a plug-in, or any other game without a view of its own.

import { Fields } from "../../parts/struct.js";
import { pileAt } from "../../table/board.js";
import { t } from "../../text/index.js";
import { briefFields } from "../../text/plugin.js";
import { detailsOf, type GameView } from "../view.js";
import { tapping } from "./input.js";
import { layout } from "./layout.js";

export const plain: GameView = {
  emblem: ["AS", "AH", "AC"],
  verbs: [],
  offers: ({ state }, { cards }) =>
    state.piles.some((pile) => pile.cards.some((face) => cards.includes(face))),
  input: tapping,
  layout,
  facts: (view) => briefFields(detailsOf(view, "custom") ?? {}),
  seatNote({ board }, seat) {
    const count = pileAt(board, "hand", seat).cards.length;
    return count > 0 ? t("cardCount", { count }) : undefined;
  },
  sheet: (view) => <Fields fields={detailsOf(view, "custom")} />,
};
