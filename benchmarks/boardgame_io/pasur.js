// One deal of four-player Pasur for boardgame.io. As in Varaq, the server checks each move and
// hides the other hands. It lists no moves and keeps no score, so it does a little less.
const { INVALID_MOVE } = require("boardgame.io/core");

const RANKS = "A23456789TJQK";
const pips = (card) => RANKS.indexOf(card[0]) + 1;

function setsMaking(total, cards) {
  return cards.flatMap((card, index) => {
    if (pips(card) >= total) return pips(card) === total ? [[card]] : [];
    return setsMaking(total - pips(card), cards.slice(index + 1)).map((rest) => [card, ...rest]);
  });
}

function captures(card, table) {
  if (card[0] === "J") return [table.filter((other) => pips(other) <= 11)];
  const found =
    pips(card) > 11
      ? table.filter((other) => other[0] === card[0]).map((other) => [other])
      : setsMaking(11 - pips(card), table);
  return found.length ? found : [[]];
}

function deal(G) {
  const size = G.stock.length === 20 ? 5 : 4;
  G.hands = [0, 1, 2, 3].map(() => G.stock.splice(0, size));
}

function play({ G, playerID }, card, taken) {
  const hand = G.hands[playerID];
  const allowed = hand.includes(card) ? captures(card, G.table) : [];
  if (!allowed.some((cards) => cards.join() === taken.join())) return INVALID_MOVE;
  hand.splice(hand.indexOf(card), 1);
  for (const other of taken) G.table.splice(G.table.indexOf(other), 1);
  (taken.length ? G.captured[playerID] : G.table).push(card, ...taken);
  if (G.stock.length && G.hands.every((cards) => !cards.length)) deal(G);
}

const Pasur = {
  name: "pasur",
  disableUndo: true,
  setup({ random }) {
    const pack = [..."CDHS"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
    const stock = random.Shuffle([...pack, ...pack]);
    const G = { table: stock.splice(0, 4), stock, hands: [], captured: [[], [], [], []] };
    deal(G);
    return G;
  },
  turn: { minMoves: 1, maxMoves: 1 },
  moves: { play: { move: play, client: false } },
  endIf: ({ G }) => G.hands.every((cards) => !cards.length),
  playerView: ({ G, playerID }) => ({
    ...G,
    stock: G.stock.length,
    hands: G.hands.map((cards, seat) => (String(seat) === playerID ? cards : cards.length)),
  }),
};

module.exports = { Pasur, captures };
