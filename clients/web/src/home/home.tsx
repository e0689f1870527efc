import { useEffect, useState } from "preact/hooks";
import type { Ruleset } from "varaq/v1";
import { go, parseAddress } from "../address.js";
import { summaryOf, titleOf } from "../games/about.js";
import { listedNameOf, viewOf } from "../games/index.js";
import { Face, isTile } from "../parts/face.js";
import { Failure, LanguageButton, useTask, useTitle } from "../parts/page.js";
import { client } from "../service.js";
import { followArrow } from "../table/keyboard.js";
import { t } from "../text/index.js";
import { needsApiKey, startGame, usualPlan } from "./creation.js";
import { Setup } from "./setup.js";

export function Home() {
  const [menu, setMenu] = useState<{ rulesets: Ruleset[]; needsKey: boolean }>();
  const [configured, configure] = useState<Ruleset>();
  const { run, isBusy, error } = useTask();
  useTitle(t("varaq"));
  useEffect(() => {
    void run(async () => {
      const [rulesets, needsKey] = await Promise.all([client.rulesets(), needsApiKey()]);
      // The client cannot write the rules of a game that is newer than itself.
      setMenu({ rulesets: rulesets.filter(({ defaults }) => defaults?.game.case), needsKey });
    });
  }, []);

  const shelf = (heading: string, isAlone: boolean) => (
    <section aria-label={heading}>
      <h2>{heading}</h2>
      <ul class="games">
        {menu?.rulesets
          .filter(({ maxPlayers }) => (maxPlayers === 1) === isAlone)
          .map((ruleset) => (
            <GameTile
              key={listedNameOf(ruleset)}
              ruleset={ruleset}
              isLocked={menu.needsKey}
              onPlay={() => run(() => startGame(ruleset, usualPlan(ruleset)))}
              onConfigure={() => configure(ruleset)}
            />
          ))}
      </ul>
    </section>
  );
  return (
    <main
      class="home"
      aria-busy={isBusy}
      onKeyDown={(event) => followArrow(event, event.currentTarget)}
    >
      <header>
        <h1>{t("varaq")}</h1>
        <p>{menu?.needsKey || t("tagline")}</p>
        <LanguageButton />
      </header>
      <Failure error={error} />
      {menu?.needsKey && <InviteForm />}
      {menu && [shelf(t("together"), false), shelf(t("alone"), true)]}
      <footer>
        <a href="docs">{t("apiDocs")}</a> <a href="web/licences.txt">{t("licences")}</a>
      </footer>
      {configured && <Setup ruleset={configured} onClose={() => configure(undefined)} />}
    </main>
  );
}

interface TileProps {
  ruleset: Ruleset;
  isLocked: boolean;
  onPlay(): void;
  onConfigure(): void;
}

function GameTile({ ruleset, isLocked, onPlay, onConfigure }: TileProps) {
  const name = listedNameOf(ruleset);
  const { minPlayers: least, maxPlayers: most } = ruleset;
  const title = titleOf(ruleset);
  const settings = t(most > 1 ? "optionsAndFriends" : "options");
  return (
    <li data-game={name}>
      <button
        type="button"
        class="start"
        disabled={isLocked}
        aria-label={t("playGame", { game: title })}
        onClick={onPlay}
      >
        <span class="emblem" dir="ltr" aria-hidden="true">
          {viewOf(name).emblem.map((face) => (
            <span key={face} class={isTile(face) ? "card tile" : "card"}>
              <Face face={face} />
            </span>
          ))}
        </span>
        <b>
          <bdi>{title}</bdi>
        </b>
        <span dir="auto">{summaryOf(ruleset)}</span>
        {most > 1 && (
          <small>
            {least === most ? t("playerCount", { count: most }) : t("playerRange", { least, most })}
          </small>
        )}
      </button>
      <button
        type="button"
        class="configure"
        disabled={isLocked}
        aria-label={`${title}: ${settings}`}
        onClick={onConfigure}
      >
        {settings}
      </button>
    </li>
  );
}

function InviteForm() {
  const [isWrong, setWrong] = useState(false);
  function open(event: Event & { currentTarget: HTMLFormElement }) {
    event.preventDefault();
    const link = String(new FormData(event.currentTarget).get("link")).trim();
    if (/#\w+=./.test(link)) go(parseAddress(link));
    else setWrong(true);
  }
  return (
    <form class="card-panel" onSubmit={open}>
      <p>{t("needsKey")}</p>
      <div class="link">
        <label>
          <span>{t("inviteLink")}</span>
          <input name="link" dir="ltr" required />
        </label>
        <button type="submit" class="primary">
          {t("open")}
        </button>
      </div>
      {isWrong && (
        <p class="failure" role="alert">
          {t("notALink")}
        </p>
      )}
    </form>
  );
}
