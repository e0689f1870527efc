// A plug-in's names and values, made readable. Its words are never translated.

import type { JsonObject, JsonValue } from "@bufbuild/protobuf";
import { cardsText, isPlayingCard, SIGNS } from "./cards.js";
import { isPersian, number, t } from "./index.js";
import { wholeName } from "./names.js";

const NOTHING = "–";
const SNAKE_CASE = /^[a-z\d]+(_[a-z\d]+)+$/;
/** A longer value would push the others out of the top bar. */
const LONGEST_BRIEF = 16;

/** "top_card" as "Top card". */
export function labelOf(name: string): string {
  const words = wordsOf(name);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Keeps the plug-in's words in their own order on a Persian page. */
export function apart(text: string): string {
  return isPersian() ? `\u2068${text}\u2069` : text;
}

/** A card or a suit as its sign, and a name in words. */
export function wordText(word: string): string {
  if (isPlayingCard(word)) return cardsText([word]);
  if (/^[CDHS]$/.test(word)) return SIGNS[word] ?? word;
  return SNAKE_CASE.test(word) ? word.replaceAll("_", " ") : wholeName(word);
}

export function valueText(value: JsonValue): string {
  if (typeof value === "boolean") return t(value ? "yes" : "no");
  if (typeof value === "number") return number(value);
  if (value === null) return NOTHING;
  if (typeof value === "string") return wordText(value) || NOTHING;
  if (!Array.isArray(value)) return fieldsText(value) || NOTHING;
  const isCards = value.every((item) => typeof item === "string" && isPlayingCard(item));
  return value.map(innerText).join(isCards ? " " : ", ") || NOTHING;
}

/** As in "points 2, top card Q♠". */
export function fieldsText(fields: JsonObject): string {
  const told = ([name, value]: [string, JsonValue]) => `${wordsOf(name)} ${innerText(value)}`;
  return sortedFields(fields).map(told).join(", ");
}

/** Those that are set and short enough for the top bar, as in "Suit: ♠". */
export function briefFields(fields: JsonObject): string[] {
  return sortedFields(fields).flatMap(([name, value]) => {
    const text = valueText(value);
    const isBrief = typeof value !== "object" && value !== "" && text.length <= LONGEST_BRIEF;
    return isBrief ? apart(`${labelOf(name)}: ${text}`) : [];
  });
}

/** A Struct's keys come in no fixed order. */
export function sortedFields(fields: JsonObject): [string, JsonValue][] {
  return Object.entries(fields).sort(([one], [other]) => one.localeCompare(other, "en"));
}

function wordsOf(name: string): string {
  return wholeName(name).replaceAll("_", " ");
}

function innerText(value: JsonValue): string {
  const text = valueText(value);
  return typeof value === "object" && text !== NOTHING ? `(${text})` : text;
}
