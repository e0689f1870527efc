// What a player agrees to by sitting down.

import { useState } from "preact/hooks";
import type { State } from "varaq/v1";
import { IconButton } from "../parts/icon.js";
import { t } from "../text/index.js";

export function needsConsent({ ante, prearranged }: State): boolean {
  return ante > 0 || prearranged;
}

export function Terms({ state: { ante, prearranged } }: { state: State }) {
  return (
    <ul class="terms">
      <li class={ante ? "notable" : ""}>{ante ? t("anteOf", { count: ante }) : t("noAnte")}</li>
      <li class={prearranged ? "notable" : ""}>{t(prearranged ? "prearranged" : "shuffled")}</li>
    </ul>
  );
}

/** For a game that is already dealt, whose player may have seen no lobby. */
export function TermsStrip({ state }: { state: State }) {
  const [isRead, setRead] = useState(false);
  if (isRead || !needsConsent(state)) return null;
  return (
    <div class="terms-strip">
      <Terms state={state} />
      <IconButton icon="close" class="quiet" label={t("hideTerms")} onClick={() => setRead(true)} />
    </div>
  );
}
