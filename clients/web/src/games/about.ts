// What a game is called, and what is said of it.

import { useEffect, useState } from "preact/hooks";
import type { Ruleset, State } from "varaq/v1";
import { client } from "../service.js";
import { RULES, SUMMARIES, TITLES } from "../text/games.js";
import { lookUp, t } from "../text/index.js";
import { wholeName } from "../text/names.js";
import { labelOf } from "../text/plugin.js";
import { gameNameOf, listedNameOf } from "./index.js";

export function titleOf(ruleset: Ruleset): string {
  return lookUp(TITLES, listedNameOf(ruleset)) ?? wholeName(ruleset.title);
}

export function summaryOf(ruleset: Ruleset): string {
  return lookUp(SUMMARIES, listedNameOf(ruleset)) ?? ruleset.summary;
}

/** A state has only a plug-in's name, so its title and summary are asked for. */
export function useAbout(state: State | undefined): { title: string; rules: string[] } {
  const name = state ? gameNameOf(state) : "";
  const { game } = state?.rules ?? {};
  const plugin = game?.case === "custom" ? game.value.name : undefined;
  const [listed, setListed] = useState<Ruleset[]>([]);
  useEffect(() => {
    // Without the list, the name does for a title.
    if (plugin) client.rulesets().then(setListed, () => {});
  }, [plugin]);
  const ruleset = listed.find((each) => listedNameOf(each) === name);
  if (ruleset) return { title: titleOf(ruleset), rules: [ruleset.summary] };
  return {
    title: lookUp(TITLES, name) ?? (labelOf(plugin ?? name) || t("varaq")),
    rules: lookUp(RULES, name)?.split("\n") ?? [],
  };
}
