package dev.varaq;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** A TCP proxy on loopback that can lose what passes through it. */
final class Proxy implements AutoCloseable {
  final AtomicInteger repliesLost = new AtomicInteger();
  private final InetAddress loopback = InetAddress.getByName("127.0.0.1");
  private final ServerSocket listener = new ServerSocket(0, 0, loopback);
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Link> links = new CopyOnWriteArrayList<>();
  private volatile String marker;

  Proxy(int upstreamPort) throws IOException {
    threads.submit(
        () -> {
          while (true) {
            var link = new Link(listener.accept(), new Socket(loopback, upstreamPort));
            links.add(link);
            threads.submit(() -> link.pump(link.client, link.server));
            threads.submit(() -> link.pump(link.server, link.client));
          }
        });
  }

  String address() {
    return "127.0.0.1:" + listener.getLocalPort();
  }

  /** Delivers the next request that holds this text, and hangs up in place of its reply. */
  void loseNextReplyTo(String marker) {
    this.marker = marker;
  }

  void cut() {
    links.forEach(Link::close);
  }

  /** Keeps the present connections open, and passes nothing more along them. */
  void goSilent() {
    links.forEach(link -> link.isSilenced = true);
  }

  @Override
  public void close() throws IOException {
    listener.close();
    cut();
    threads.shutdownNow();
  }

  private final class Link {
    final Socket client;
    final Socket server;
    volatile boolean isDoomed;
    volatile boolean isSilenced;

    Link(Socket client, Socket server) {
      this.client = client;
      this.server = server;
    }

    Void pump(Socket source, Socket sink) throws IOException, InterruptedException {
      byte[] data = new byte[1 << 16];
      try {
        sink.setTcpNoDelay(true);
        for (int size; (size = source.getInputStream().read(data)) > 0; ) {
          String wanted = marker;
          String text = new String(data, 0, size, StandardCharsets.ISO_8859_1);
          if (source == client && wanted != null && text.contains(wanted)) {
            marker = null;
            isDoomed = true;
          } else if (source == server && isDoomed) {
            // Give the server time to act on the request, whatever this reply was for.
            Thread.sleep(200);
            repliesLost.incrementAndGet();
            break;
          }
          if (!isSilenced) {
            sink.getOutputStream().write(data, 0, size);
          }
        }
        return null;
      } finally {
        close();
      }
    }

    void close() {
      try {
        client.close();
        server.close();
      } catch (IOException error) {
        throw new UncheckedIOException(error);
      }
    }
  }
}
