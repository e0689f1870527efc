package dev.varaq;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.varaq.VaraqException.GamePaused;
import dev.varaq.VaraqException.NotFound;
import dev.varaq.VaraqException.StandInsOff;
import dev.varaq.v1.GameStatus;
import dev.varaq.v1.JoinGameRequest;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class SeatsTest extends WithServer {
  @Test
  void aLobbyIsJoinedByPlayerIdLeftAndKickedFrom() throws IOException {
    Game owner = create(pasur("").setLobby(true));
    var mina = JoinGameRequest.newBuilder().setPlayerId("mina").build();
    owner.join(mina);
    var joined = owner.join(mina);
    assertEquals(GameStatus.GAME_STATUS_WAITING, joined.getState().getStatus());
    assertEquals("mina", joined.getState().getSeats(0).getPlayerId());

    try (var proxy = new Proxy(server.port())) {
      Game seat = connect(to(proxy.address())).game(joined.getSeatToken());
      seat.state();
      proxy.loseNextReplyTo(owner.getId());
      seat.leave();
      assertEquals(1, proxy.repliesLost.get());
      assertThrows(NotFound.class, seat::state);
    }

    try (var stream = client.game(owner.join(mina).getSeatToken()).connect()) {
      assertTrue(owner.asSeat(0).leave().getSeats(0).getFree());
      assertThrows(NotFound.class, () -> list(stream));
    }
  }

  @Test
  void aSeatGoesAwayAndReturns() {
    assertThrows(StandInsOff.class, create(pasur("")).asSeat(1)::leave);
    Game seat = create(pasur("").setStandIns(true)).asSeat(1);
    assertTrue(seat.leave().getSeats(1).getAway());
    assertFalse(seat.returnToGame().getSeats(1).getAway());
  }

  @Test
  void aPausedGameRefusesMoves() {
    Game owner = create(pasur(""));
    assertTrue(owner.pause().getPaused());
    assertThrows(GamePaused.class, () -> owner.asSeat(0).move("resign"));
    assertEquals(List.of(0), owner.resume().getToActList());
  }
}
