// A table that this page looks after itself, with links to share and rematches.

import { useState } from "preact/hooks";
import { GameStatus, type State } from "varaq/v1";
import { type Address, go, isEmbedded, linkTo } from "../address.js";
import { Failure, useTask } from "../parts/page.js";
import { client } from "../service.js";
import { t } from "../text/index.js";
import { hasRoomForGuest, hasYetToJoin } from "./lobby.js";
import { Table } from "./table.js";

export function HostedTable({ token, place }: { token: string; place: Address }) {
  // An app that embeds a seat decides for itself what comes next.
  const offersRematch = place.seat && !isEmbedded;
  return (
    <Table
      token={token}
      links={(state) => <Links place={place} state={state} />}
      ending={({ mayRematch }) =>
        offersRematch && mayRematch && <Rematch token={token} owner={place.owner} />
      }
    />
  );
}

function Links({ place: { invite, watch, owner }, state }: { place: Address; state: State }) {
  const starting = useTask();
  // Until the host has sat down, a guest or a bot could be given the host's own seat.
  if (hasYetToJoin(state)) return null;
  const isLobby = state.status === GameStatus.WAITING;
  return (
    <>
      {invite && isLobby && hasRoomForGuest(state) && (
        <Link label={t("inviteLink")} url={linkTo({ invite })} />
      )}
      {watch && <Link label={t("spectatorLink")} url={linkTo({ watch })} />}
      {owner && isLobby && (
        <button type="button" onClick={() => starting.run(() => client.game(owner).start())}>
          {t("startWithBots")}
        </button>
      )}
      <Failure error={starting.error} />
    </>
  );
}

function Link({ label, url }: { label: string; url: string }) {
  const [isCopied, setCopied] = useState(false);
  async function copy({ currentTarget }: { currentTarget: HTMLElement }) {
    currentTarget.parentElement?.querySelector("input")?.select();
    // A page on plain HTTP has no clipboard API, and a frame may be refused it.
    const viaSelection = () => document.execCommand("copy");
    setCopied(
      await (navigator.clipboard?.writeText(url).then(() => true, viaSelection) ?? viaSelection()),
    );
  }
  return (
    <div class="link">
      <label>
        <span>{label}</span>
        <input
          readOnly
          dir="ltr"
          value={url}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
      </label>
      <button type="button" class="primary" onClick={copy}>
        {t(isCopied ? "copied" : "copy")}
      </button>
    </div>
  );
}

function Rematch({ token, owner }: { token: string; owner: string | undefined }) {
  const { run, error } = useTask();
  async function rematch() {
    const { seatToken, state } = await client.game(token).rematch();
    const hosted = owner ? await client.game(owner).rematch() : undefined;
    // Asking for a rematch accepts its ante, so its lobby need not ask again.
    if (state.status === GameStatus.WAITING) await client.game(seatToken).join();
    go({ seat: seatToken, owner: hosted?.ownerToken, watch: hosted?.spectatorToken });
  }
  return (
    <>
      <Failure error={error} />
      <button type="button" class="primary" onClick={() => run(rematch)}>
        {t("rematch")}
      </button>
    </>
  );
}
