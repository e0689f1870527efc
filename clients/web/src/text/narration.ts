// Moves and events in words.

import {
  type BridgeContract,
  BridgeDoubling,
  Cause,
  type Effect,
  type Event,
  GameStatus,
  PaintedPokerDealKindSchema,
} from "varaq/v1";
import { bidText, cardsText, enumText, isCard, JOKER, pileName, SIGNS } from "./cards.js";
import { leftToRight, lookUp, number, type Phrases, say, signed, t } from "./index.js";
import { reasonText } from "./reasons.js";

/** One line of the log. Names stay apart from the text, which may be decorated. */
export interface Line {
  seats: number[];
  text: string;
  kind: "move" | "news" | "heading";
}

const VERBS: Phrases = {
  play: ["Play", "بازی"],
  pass: ["Pass", "پاس"],
  double: ["Double", "دوبل"],
  redouble: ["Redouble", "ردوبل"],
  claim: ["Claim", "ادعا"],
  accept: ["Accept", "پذیرش"],
  reject: ["Reject", "رد"],
  choose: ["Choose a dummy", "انتخاب دامی"],
  draw: ["Draw", "کشیدن"],
  redeal: ["Turn the waste over", "برگرداندن دسته"],
  deal: ["Deal a row", "پخش یک ردیف"],
  shuffle: ["Shuffle", "بُر زدن"],
  undo: ["Undo", "برگشت"],
  resign: ["Resign", "کنار کشیدن"],
};
const ENDS: Phrases = { low: [", low end", "، سرِ پایین"], high: [", high end", "، سرِ بالا"] };

export function verbText(verb: string): string {
  return lookUp(VERBS, verb) ?? verb;
}

/** `carried` are the cards of a move whose text names only piles. */
export function moveText(move: string, carried: string[]): string {
  const [verb = "", ...words] = move.split(" ");
  const [first = "", second = "", third = ""] = words;
  const cards = cardsText(words.filter((word) => isCard(word) || word === JOKER));
  const values = { cards, card: cardsText([first]), from: pileName(first), to: pileName(second) };
  switch (verb) {
    case "play":
      if (second !== "take")
        return `${cards} ${second && t("suitCalled", { suit: SIGNS[second] ?? second })}`.trim();
      return say(["{card} takes {cards}", "{card} برمی‌دارد: {cards}"], {
        ...values,
        cards: cardsText(words.slice(2)),
      });
    case "pass":
      return first ? say(["Pass {cards}", "رد کردن {cards}"], values) : verbText(verb);
    case "bid":
      if (!/^\d+$/.test(first)) return bidText(first);
      return say(["Bid {count}", "خواندن {count}"], { count: Number(first) });
    case "claim":
      return `${verbText(verb)} ${number(Number(first))}`;
    case "choose":
      return say(["Take {from}", "برداشتن {from}"], values);
    case "draw":
      return first ? say(["Draw from {from}", "کشیدن از {from}"], values) : verbText(verb);
    case "discard":
      return say(["Discard {cards}", "انداختن {cards}"], values);
    case "meld": {
      const melds = words.join(" ").split(" / ");
      const laid = melds.map((meld) => cardsText(meld.split(" "))).join(" / ");
      return say(["Lay {laid}", "چیدن {laid}"], { laid });
    }
    case "add":
      return say(["{card} to {to}", "{card} به {to}"], values) + (lookUp(ENDS, third) ?? "");
    case "swap":
      return say(["{card} for the joker in {to}", "{card} به جای جوکرِ {to}"], values);
    case "join":
      return say(["Join {from} and {to}", "وصل کردن {from} و {to}"], values);
    case "move":
      return say(["{card} to {to}", "{card} به {to}"], {
        ...values,
        card: cardsText(carried.slice(0, 1)),
      });
    case "remove":
      return say(["Take {cards}", "برداشتن {cards}"], { cards: cardsText(carried) });
    default:
      return [verbText(verb), ...words].join(" ");
  }
}

export function contractText({ level, strain, doubling }: BridgeContract): string {
  const marks = { [BridgeDoubling.DOUBLED]: " X", [BridgeDoubling.REDOUBLED]: " XX" };
  return leftToRight(bidText(`${level}${strain}`) + (marks[doubling as keyof typeof marks] ?? ""));
}

export function narrate(event: Event): Line[] {
  const lines = event.effects.flatMap((effect) => lineOf(effect) ?? []);
  if (event.seat === undefined || !event.move) return lines;
  const carried = event.effects.flatMap(({ kind }) =>
    kind.case === "cardsMoved" ? kind.value.cards : [],
  );
  const late = event.cause === Cause.TIMEOUT ? ` (${t("timedOut")})` : "";
  const text = moveText(event.move, carried) + late;
  return [{ seats: [event.seat], text, kind: "move" }, ...lines];
}

/** What deserves a banner over the table. */
export function headlinesOf({ effects }: Event): Line[] {
  const loud = ["surMade", "contractReached", "contractPlayed", "seatOpened", "wentOut"];
  if (effects.some(({ kind }) => kind.case === "dealEnded")) loud.push("pointsScored");
  return effects.flatMap(
    (effect) => (loud.includes(effect.kind.case ?? "") && lineOf(effect)) || [],
  );
}

function lineOf({ kind }: Effect): Line | undefined {
  switch (kind.case) {
    case "dealStarted":
      return { seats: [], text: t("deal", { number: kind.value.deal }), kind: "heading" };
    case "gameEnded": {
      const text = t(kind.value.status === GameStatus.ABANDONED ? "abandoned" : "gameOver");
      return { seats: [], text, kind: "heading" };
    }
    case "pointsScored": {
      const { seats, points } = kind.value;
      return { seats, text: `${reasonText(kind.value)} ${signed(points)}`, kind: "news" };
    }
    case "trickWon":
      return news(t("trickWon"), kind.value.seat);
    case "seatJoined":
      return news(t("joined"), kind.value.seat);
    case "surMade":
      return news(t("sur"), kind.value.seat);
    case "heartsBroken":
      return news(t("heartsBroken"));
    case "contractReached": {
      const { contract } = kind.value;
      if (!contract) return news(t("passedOut"));
      return news(t("contract", { contract: contractText(contract) }), contract.declarer);
    }
    case "contractPlayed": {
      const { contract, margin, tricks } = kind.value;
      const values = {
        contract: contract ? contractText(contract) : "",
        count: margin < 0 ? -margin : tricks,
      };
      return news(t(margin < 0 ? "down" : "made", values), contract?.declarer);
    }
    case "gameWon":
      return { seats: kind.value.seats, text: t("gameWon"), kind: "news" };
    case "rubberEnded":
      return news(t("rubberEnded", { number: kind.value.rubber }));
    case "seatOpened":
      return news(t("openedWith", { count: kind.value.points }), kind.value.seat);
    case "jokerKept":
      return news(t("jokerKept"), kind.value.seat);
    case "wentOut":
      return news(t("wentOut"), kind.value.seat);
    case "dealAnnounced":
      return news(enumText(PaintedPokerDealKindSchema, kind.value.kind));
    case "trumpsSet":
      return news(trumpsText(kind.value.suit));
    default:
      return undefined;
  }
}

export function trumpsText(suit: string): string {
  return suit ? t("trumps", { suit: SIGNS[suit] ?? suit }) : t("noTrumps");
}

function news(text: string, seat?: number): Line {
  return { seats: seat === undefined ? [] : [seat], text, kind: "news" };
}
