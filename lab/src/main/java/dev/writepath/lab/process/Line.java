package dev.writepath.lab.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** A connection between the lab and one of its processes. A message is a list of texts. */
final class Line implements Closeable {
  private final Socket socket;
  private final DataInputStream in;
  private final DataOutputStream out;

  private Line(Socket socket) throws IOException {
    this.socket = socket;
    this.in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    this.out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
  }

  static Line dial(int port, String token) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setTcpNoDelay(true);
    Line line = new Line(socket);
    line.out.writeUTF(token);
    line.out.flush();
    return line;
  }

  /** Admits a caller that has the token, before anything else is read from it. */
  static Line answer(Socket socket, String token) throws IOException {
    Line line = new Line(socket);
    if (!MessageDigest.isEqual(line.in.readUTF().getBytes(UTF_8), token.getBytes(UTF_8))) {
      throw new IOException("The caller is no process of this lab.");
    }
    return line;
  }

  void send(String... texts) throws IOException {
    send(List.of(texts));
  }

  synchronized void send(List<String> texts) throws IOException {
    out.writeInt(texts.size());
    for (String text : texts) {
      byte[] bytes = text.getBytes(UTF_8);
      out.writeInt(bytes.length);
      out.write(bytes);
    }
    out.flush();
  }

  Deque<String> receive() throws IOException {
    Deque<String> texts = new ArrayDeque<>();
    for (int left = in.readInt(); left > 0; left--) {
      byte[] bytes = new byte[in.readInt()];
      in.readFully(bytes);
      texts.add(new String(bytes, UTF_8));
    }
    return texts;
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
