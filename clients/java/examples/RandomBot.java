import dev.varaq.Game;
import dev.varaq.VaraqClient;
import dev.varaq.VaraqException;
import dev.varaq.v1.GameStatus;
import dev.varaq.v1.State;
import java.util.concurrent.ThreadLocalRandom;

/** Plays one seat of any game to its end on a play stream, and prints its place. */
public final class RandomBot {
  public static void main(String[] args) {
    if (args.length != 2) {
      System.err.println("usage: RandomBot ADDRESS SEAT_TOKEN");
      System.exit(2);
    }
    try (VaraqClient client = VaraqClient.connect(args[0])) {
      Game game = client.game(args[1]);
      if (game.state().getStatus() == GameStatus.GAME_STATUS_WAITING) {
        game.join();
      }
      State end = game.play(RandomBot::anyLegalMove);
      System.out.println("place " + end.getSeats(end.getSeat()).getPlace());
    } catch (VaraqException | IllegalArgumentException | IllegalStateException error) {
      System.err.println(error.getMessage());
      System.exit(1);
    }
  }

  private static String anyLegalMove(State state) {
    return state.getLegalMoves(ThreadLocalRandom.current().nextInt(state.getLegalMovesCount()));
  }
}
