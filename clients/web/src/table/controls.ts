// The player's side of a session: the draft of a move, sending it, and its refusal.

import { create } from "@bufbuild/protobuf";
import { useLayoutEffect, useState } from "preact/hooks";
import { type Choice, ChoiceSchema } from "varaq/v1";
import type { Controls, Draft, View } from "../games/view.js";
import { isPlugin } from "../text/wording.js";
import { savedOrder, saveOrder } from "./arrangement.js";
import { pileAt } from "./board.js";
import type { Session } from "./session.js";

const BLANK: Draft = { picked: [], offered: [], groups: [], order: [], isZoomed: false };

export function useControls(session: Session, seen: Omit<View, "draft">) {
  const { state, board } = seen;
  const [draft, setDraft] = useState(() => ({ ...BLANK, order: savedOrder(state, board) }));
  const [refusal, setRefusal] = useState<{ error: unknown }>();

  function edit(changes: Partial<Draft>): void {
    if (changes.order) saveOrder(state, board, changes.order);
    setDraft((last) => ({ ...last, ...changes }));
  }

  // Cards stay picked while others move, for as long as they are in the hand.
  useLayoutEffect(() => {
    const isHeld = (id: number) =>
      pileAt(board, "hand", state.seat).cards.some((card) => card.id === id);
    setDraft((last) => ({
      ...last,
      picked: last.picked.filter(isHeld),
      groups: last.groups.filter((ids) => ids.every(isHeld)),
      offered: state.choices.filter(({ move }) => last.offered.some((each) => each.move === move)),
    }));
  }, [state.version]);

  const play: Controls["play"] = async (move, onRefusal) => {
    const { isSending, isCatchingUp } = session.value;
    if (isSending || (isCatchingUp && move !== "resign")) return;
    setRefusal(undefined);
    edit({ offered: [] });
    try {
      await session.move(move, [...draft.picked, ...draft.groups.flat()]);
      // A plug-in's move may bring the tapped card to the hand, or leave it there.
      if (isPlugin(state)) edit({ picked: [] });
    } catch (error) {
      const mended = onRefusal?.(error);
      if (mended) return play(mended, onRefusal);
      setRefusal({ error });
      if (state.seats.length === 1) edit({ picked: [] });
    }
  };

  async function choose(choices: Choice[]): Promise<void> {
    const [only, another] = choices;
    return only && !another ? play(only.move) : edit({ offered: choices });
  }

  async function hint(): Promise<void> {
    try {
      const move = await session.game.hint();
      if (session.value.state?.version !== state.version) return;
      const listed = state.choices.find((choice) => choice.move === move);
      edit({ picked: [], groups: [], offered: [listed ?? create(ChoiceSchema, { move })] });
    } catch (error) {
      setRefusal({ error });
    }
  }

  async function comeBack(): Promise<void> {
    await session.game.returnToGame().catch((error) => setRefusal({ error }));
  }

  const controls: Controls = { ...seen, draft, play, choose, edit };
  return { controls, hint, comeBack, refusal, dismissRefusal: () => setRefusal(undefined) };
}
