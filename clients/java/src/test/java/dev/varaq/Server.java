package dev.varaq;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A running `varaq serve`, with a Redis of its own. */
record Server(Process process, int port) implements AutoCloseable {
  static final String API_KEY = "shop-key";
  static final String PYTHON = Path.of("../../.venv/bin/python").toAbsolutePath().toString();
  private static final Pattern LISTENING = Pattern.compile("\"grpc\": ?\"127.0.0.1:(\\d+)\"");

  static Server start(Path folder, String... flags) throws IOException, InterruptedException {
    var command =
        new ProcessBuilder(
            PYTHON,
            "-m",
            "varaq_service",
            "serve",
            "--host=127.0.0.1",
            "--grpc-port=0",
            "--http-port=0",
            "--data-dir=" + folder.resolve("data"));
    command.command().addAll(List.of(flags));
    command.environment().keySet().removeIf(name -> name.startsWith("VARAQ_"));
    command.environment().put("VARAQ_API_KEYS", "shop:" + API_KEY);
    Path log = folder.resolve("server.log");
    Process process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    while (process.isAlive()) {
      var listening = LISTENING.matcher(Files.readString(log));
      if (listening.find()) {
        return new Server(process, Integer.parseInt(listening.group(1)));
      }
      Thread.sleep(50);
    }
    throw new IOException("the server did not start:\n" + Files.readString(log));
  }

  /** Ends the server with no warning, and starts another on its port and its folder's data. */
  Server killAndRestart(Path folder, String... flags) throws IOException, InterruptedException {
    process.destroyForcibly().waitFor();
    return start(
        folder,
        Stream.concat(Stream.of(flags), Stream.of("--grpc-port=" + port)).toArray(String[]::new));
  }

  String address() {
    return "127.0.0.1:" + port;
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
