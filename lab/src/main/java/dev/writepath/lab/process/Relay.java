package dev.writepath.lab.process;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import org.apache.hadoop.io.IOUtils;
import org.slf4j.LoggerFactory;

/**
 * Carries one executor's connection to its driver, and can partition the two. An executor exits
 * when its stream ends, so it outlives being given up only if it does not hear of that.
 */
final class Relay implements AutoCloseable {
  private final InetSocketAddress driver;
  private final Listener listener;
  private volatile boolean cut;

  Relay(InetSocketAddress driver) throws IOException {
    this.driver = driver;
    this.listener = new Listener(this::carry);
  }

  InetSocketAddress address() {
    return listener.address();
  }

  /** Drops whatever either side sends from here on, the end of the stream included. */
  void cut() {
    cut = true;
  }

  boolean isCut() {
    return cut;
  }

  @Override
  public void close() {
    listener.close();
  }

  private void carry(Socket executor) throws IOException {
    try (Socket upstream = new Socket(driver.getAddress(), driver.getPort())) {
      upstream.setTcpNoDelay(true);
      Listener.daemon(() -> copy(upstream, executor)).start();
      copy(executor, upstream);
    }
  }

  private void copy(Socket from, Socket to) {
    byte[] buffer = new byte[8192];
    try {
      InputStream in = from.getInputStream();
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        if (!cut) {
          to.getOutputStream().write(buffer, 0, count);
        }
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(Relay.class).debug("One side of a relay is gone.", e);
    }
    if (!cut) {
      IOUtils.closeSocket(to);
    }
  }
}
