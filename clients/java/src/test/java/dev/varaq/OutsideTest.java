package dev.varaq;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.varaq.v1.GameStatus;
import dev.varaq.v1.State;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Uses the library from the local Maven repository, where `make test` has put it. */
class OutsideTest extends WithServer {
  @TempDir Path folder;

  @Test
  @Timeout(600) // the first run downloads the Kotlin compiler
  void aKotlinProjectOutsideTheCheckoutPlaysAGame() throws Exception {
    run("cp", "-R", Path.of("src/test/consumer").toAbsolutePath() + "/.", ".");
    run("mvn", "--batch-mode", "--quiet", "kotlin:compile", "dependency:copy-dependencies");

    var created = client.createGame(pasurAgainstABot().setLobby(true).build());
    String printed =
        run(
            "java",
            "-cp",
            "target/classes:target/dependency/*",
            "MainKt",
            server.address(),
            created.getInviteToken());
    State end = client.gameById(created.getGameId()).state();
    assertEquals(GameStatus.GAME_STATUS_FINISHED, end.getStatus());
    assertEquals(
        "card_not_held\n%d events\nplace %d\n"
            .formatted(end.getVersion(), end.getSeats(0).getPlace()),
        printed);
  }

  private String run(String... command) throws Exception {
    Path output = folder.resolve("output");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(output.toFile())
            .redirectError(folder.resolve("errors").toFile())
            .start();
    try {
      int status = process.waitFor();
      assertEquals(
          0, status, Files.readString(output) + Files.readString(folder.resolve("errors")));
      return Files.readString(output);
    } finally {
      process.destroy();
    }
  }
}
