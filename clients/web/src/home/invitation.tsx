import { useEffect, useState } from "preact/hooks";
import { hasEnded } from "varaq";
import { GameStatus, type State } from "varaq/v1";
import { replaceAddress } from "../address.js";
import { useAbout } from "../games/about.js";
import { NameField } from "../parts/fields.js";
import { Failure, Notice, useTask } from "../parts/page.js";
import { preferences } from "../preferences.js";
import { client } from "../service.js";
import { hasRoomForGuest, Seating } from "../table/lobby.js";
import { Terms } from "../table/terms.js";
import { t } from "../text/index.js";
import { ruleText } from "../text/refusals.js";

/** Opening an invite takes no seat, since a chat app's preview may open it too. */
export function Invitation({ token }: { token: string }) {
  const [state, setState] = useState<State>();
  const { title: game } = useAbout(state);
  const { run, error } = useTask();
  useEffect(() => {
    void run(async () => setState(await client.game(token).state()));
  }, []);

  function join(event: Event) {
    event.preventDefault();
    void run(async () => {
      const { seatToken } = await client.game(token).join({ name: preferences.value.name });
      replaceAddress({ seat: seatToken, invite: token });
    });
  }

  if (!state)
    return <Notice title={t("varaq")}>{error ? <Failure error={error} /> : t("loading")}</Notice>;
  const hasRoom = hasRoomForGuest(state);
  return (
    <Notice title={game}>
      <h2>{t("invited", { game })}</h2>
      <Terms state={state} />
      <Seating state={state} />
      <form>
        {hasRoom ? <NameField /> : <p>{ruleText(whyNoRoom(state))}</p>}
        <Failure error={error} />
        <div class="buttons">
          {hasRoom && (
            // A sandboxed frame submits no form. Enter in the field clicks this button too.
            <button type="submit" class="primary" onClick={join}>
              {t("join")}
            </button>
          )}
          <button type="button" onClick={() => replaceAddress({ watch: token })}>
            {t("watch")}
          </button>
        </div>
      </form>
    </Notice>
  );
}

function whyNoRoom(state: State): string {
  if (hasEnded(state)) return "game_over";
  return state.status === GameStatus.WAITING ? "seat_reserved" : "table_full";
}
