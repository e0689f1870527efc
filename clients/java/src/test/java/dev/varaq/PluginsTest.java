package dev.varaq;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.varaq.v1.BotLevel;
import dev.varaq.v1.CreateGameRequest;
import dev.varaq.v1.GameStatus;
import dev.varaq.v1.SeatRequest;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginsTest {
  private static final String HIGH_CARD = "../../tests/plugins/high_card.py:HIGH_CARD";

  @Test
  void aPluginIsCreatedAndPlayed(@TempDir Path folder) throws Exception {
    var options = new HashMap<String, Object>();
    options.put("hand_size", 2L);
    options.put("open_stock", true);
    options.put("limit", null);
    options.put("bonus", Map.of("lucky_card", "QS", "points", -2L));
    options.put("barred", List.of("2C"));
    var request =
        CreateGameRequest.newBuilder()
            .setRules(Plugins.rules("high_card", options))
            .addSeats(SeatRequest.getDefaultInstance())
            .addSeats(SeatRequest.newBuilder().setBot(BotLevel.BOT_LEVEL_EASY));

    try (var server = Server.start(folder, "--game", HIGH_CARD);
        var client = WithServer.to(server.address()).build()) {
      var game = client.game(client.createGame(request.build()).getSeatTokens(0));
      var end = game.play(state -> state.getLegalMoves(0));

      assertEquals(GameStatus.GAME_STATUS_FINISHED, end.getStatus());
      options.putAll(Map.of("deals", 1L, "pace", "slow", "style", "plain", "motto", ""));
      assertEquals(options, Plugins.asMap(end.getRules().getCustom().getOptions()));
      var details = Plugins.asMap(end.getCustom());
      assertEquals(2L, details.get("tricks_played"));
      var topCards =
          WithServer.list(game.events(0)).stream()
              .flatMap(event -> event.getEffectsList().stream())
              .filter(effect -> effect.getCustom().getName().equals("trick_won"))
              .map(effect -> Plugins.asMap(effect.getCustom().getFields()).get("top_card"));
      assertEquals(details.get("best_cards"), topCards.toList());
    }
  }

  @Test
  void onlyAWholeNumberComesBackAsALong() {
    var rules = Plugins.rules("any", Map.of("whole", 3, "part", 0.5, "vast", 1e300));
    assertEquals(
        Map.of("whole", 3L, "part", 0.5, "vast", 1e300),
        Plugins.asMap(rules.getCustom().getOptions()));
    assertThrows(
        IllegalArgumentException.class, () -> Plugins.rules("any", Map.of("odd", new Object())));
  }
}
