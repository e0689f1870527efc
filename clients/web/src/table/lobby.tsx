import { useEffect } from "preact/hooks";
import { BotLevelSchema, GameStatus, type State } from "varaq/v1";
import { Failure, useTask } from "../parts/page.js";
import { enumText, seatName } from "../text/cards.js";
import { t } from "../text/index.js";
import type { Session } from "./session.js";
import { needsConsent, Terms } from "./terms.js";

export function hasYetToJoin({ seat, seats }: State): boolean {
  return seat !== undefined && Boolean(seats[seat]?.free);
}

export function hasRoomForGuest({ status, seats }: State): boolean {
  return status === GameStatus.WAITING && seats.some(({ free, reserved }) => free && !reserved);
}

/** Who has come so far. Opening a seat's own link joins it, unless there are terms to accept. */
export function Lobby({ session, state }: { session: Session; state: State }) {
  const joining = useTask();
  const join = () => joining.run(() => session.game.join());
  const isStanding = hasYetToJoin(state);
  const mustAsk = isStanding && needsConsent(state);
  useEffect(() => {
    if (isStanding && !mustAsk) void join();
  }, [isStanding]);
  return (
    <>
      <h2>{t(mustAsk ? "beforeSitting" : "lobby")}</h2>
      <Terms state={state} />
      <Seating state={state} />
      <Failure error={joining.error} />
      {mustAsk && (
        <button type="button" class="primary" onClick={join}>
          {t("join")}
        </button>
      )}
    </>
  );
}

export function Seating({ state }: { state: State }) {
  return (
    <ol class="seating" aria-live="polite">
      {state.seats.map(({ free, reserved, bot, name }, seat) => (
        <li key={seat} class={free ? "free" : ""}>
          <bdi>{free && !name ? t("seat", { number: seat + 1 }) : seatName(state, seat)}</bdi>
          <small>
            {free
              ? t(reserved ? "reservedSeat" : "freeSeat")
              : bot
                ? enumText(BotLevelSchema, bot)
                : "✓"}
          </small>
        </li>
      ))}
    </ol>
  );
}
