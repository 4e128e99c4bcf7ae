package dev.writepath.lab.process;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.io.IOUtils;
import org.slf4j.LoggerFactory;

/**
 * A TCP proxy between one executor and its driver, which can simulate a network partition. An
 * executor exits when its stream ends, so a zombie executor must not see the driver close it.
 */
final class PartitionProxy implements AutoCloseable {
  private final InetSocketAddress driver;
  private final ServerSocket server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private volatile boolean cut;

  PartitionProxy(InetSocketAddress driver) throws IOException {
    this.driver = driver;
    LabCluster.daemon(this::accept).start();
  }

  InetSocketAddress address() {
    return (InetSocketAddress) server.getLocalSocketAddress();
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
    IOUtils.closeStream(server);
    sockets.forEach(IOUtils::closeSocket);
  }

  private void accept() {
    try {
      while (true) {
        Socket executor = server.accept();
        sockets.add(executor);
        Socket upstream = new Socket(driver.getAddress(), driver.getPort());
        sockets.add(upstream);
        LabCluster.daemon(() -> copy(upstream, executor)).start();
        LabCluster.daemon(() -> copy(executor, upstream)).start();
      }
    } catch (IOException closed) {
      close();
    }
  }

  private void copy(Socket from, Socket to) {
    byte[] buffer = new byte[8192];
    try {
      to.setTcpNoDelay(true);
      InputStream in = from.getInputStream();
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        if (!cut) {
          to.getOutputStream().write(buffer, 0, count);
        }
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(PartitionProxy.class).debug("One side of a relay is gone.", e);
    }
    if (!cut) {
      IOUtils.closeSocket(to);
    }
  }
}
