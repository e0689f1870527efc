// Plays one seat of any game to its end, on one gRPC stream: node bot.js ADDRESS SEAT_TOKEN

import { Client, VaraqError } from "varaq";
import { grpcTransport } from "varaq/grpc";
import { GameStatus, type State } from "varaq/v1";

function anyLegalMove({ legalMoves }: State): string {
  return legalMoves[Math.floor(Math.random() * legalMoves.length)] as string;
}

const [address, token] = process.argv.slice(2);
if (!address || !token) {
  console.error("usage: node bot.js ADDRESS SEAT_TOKEN");
  process.exit(2);
}

const client = new Client(grpcTransport(address));
try {
  let game = client.game(token);
  if ((await game.state()).status === GameStatus.WAITING) {
    game = client.game((await game.join()).seatToken);
  }
  const { seats, seat = 0, status } = await game.play(anyLegalMove);
  console.log(status === GameStatus.FINISHED ? `place ${seats[seat]?.place}` : "abandoned");
} catch (error) {
  if (!(error instanceof VaraqError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
} finally {
  client.close();
}
