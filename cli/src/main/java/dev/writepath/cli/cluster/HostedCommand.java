package dev.writepath.cli.cluster;

import com.google.protobuf.ByteString;
import dev.writepath.cli.console.Console;
import dev.writepath.cli.console.ExitCode;
import dev.writepath.cli.console.Host;
import dev.writepath.driver.WriteSession;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WorkingFolder;
import dev.writepath.job.WriteRequest;
import dev.writepath.proto.ClientMessage;
import dev.writepath.proto.CommandMessage;
import dev.writepath.proto.Invocation;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** One client's command, as the standing driver runs it on a thread of its own. */
final class HostedCommand implements Host, StreamObserver<ClientMessage> {
  /** The system property in which the launcher tells the process's umask. */
  static final String UMASK = "writepath.umask";

  private final ClusterServer server;
  private final StreamObserver<CommandMessage> client;
  private final List<Runnable> onInterrupt = new ArrayList<>();
  private Invocation invocation = Invocation.getDefaultInstance();
  private boolean isInterrupted;
  private boolean isClientGone;
  private boolean clientKnowsOfCommit;

  HostedCommand(ClusterServer server, ServerCallStreamObserver<CommandMessage> client) {
    this.server = server;
    this.client = client;
    // Without a cancel handler, gRPC throws at a message to a client that was killed.
    client.setOnCancelHandler(this::onCompleted);
  }

  /** Runs the command to its end, and tells the client of that. */
  void run(ClusterServer.Commands commands) {
    // Any message tells the client that the command has begun.
    send(CommandMessage.newBuilder());
    Console console =
        Console.hosted(
            this,
            new Forwarded(CommandMessage.Builder::setOut),
            new Forwarded(CommandMessage.Builder::setErr),
            invocation.getTerminal(),
            Duration.ofNanos(invocation.getElapsedNanos()));
    int code = ExitCode.FAILED;
    try {
      code = commands.run(console, invocation.getArgumentsList().toArray(String[]::new));
    } finally {
      console.finished(code);
      end(code);
    }
  }

  /** Stops the command as Ctrl-C would, from any thread. */
  void interrupt() {
    List<Runnable> actions;
    synchronized (this) {
      actions = List.copyOf(onInterrupt);
      onInterrupt.clear();
      isInterrupted = true;
      notifyAll();
    }
    actions.forEach(Runnable::run);
  }

  @Override
  public Path workingFolder() {
    return Path.of(invocation.getWorkingFolder());
  }

  @Override
  public Settings settings() {
    Map<String, String> ofProcess = new HashMap<>();
    ofProcess.put(Settings.TIME_ZONE.key(), invocation.getTimeZone());
    if (!invocation.getUmask().isEmpty()
        && !invocation.getUmask().equals(System.getProperty(UMASK))) {
      ofProcess.put("spark.hadoop.fs.permissions.umask-mode", invocation.getUmask());
    }
    return Settings.of(ofProcess)
        .with(server.session().settings().asMap())
        .with(WorkingFolder.SETTING.key(), invocation.getWorkingFolder());
  }

  @Override
  public int executors() {
    return server.executors();
  }

  @Override
  public WriteSession.Builder newSession() {
    WriteSession.Builder session = server.session().newSession().beforeCommit(this::announceCommit);
    settings().asMap().forEach(session::conf);
    return session;
  }

  @Override
  public void onInterrupt(Runnable cancel) {
    synchronized (this) {
      if (!isInterrupted) {
        onInterrupt.add(cancel);
        return;
      }
    }
    cancel.run();
  }

  @Override
  public Monitored monitor(
      String commandLine,
      Settings settings,
      List<WriteRequest> writes,
      boolean isStream,
      WriteSession.Builder session) {
    return server
        .state()
        .monitor(commandLine, workingFolder(), settings, writes, isStream, session);
  }

  @Override
  public void onNext(ClientMessage message) {
    switch (message.getKindCase()) {
      case INVOCATION -> {
        invocation = message.getInvocation();
        server.start(this);
      }
      case CANCEL -> interrupt();
      case MAY_COMMIT -> commitIsKnown();
      case KIND_NOT_SET -> {}
    }
  }

  @Override
  public void onError(Throwable clientIsGone) {
    onCompleted();
  }

  @Override
  public void onCompleted() {
    synchronized (this) {
      isClientGone = true;
    }
    interrupt();
  }

  private synchronized void commitIsKnown() {
    clientKnowsOfCommit = true;
    notifyAll();
  }

  /**
   * Once is enough: from then on the client takes any loss of its driver for an unknown outcome.
   */
  private synchronized void announceCommit() {
    if (!clientKnowsOfCommit) {
      send(CommandMessage.newBuilder().setCommitIsNext(true));
    }
    try {
      while (!clientKnowsOfCommit && !isInterrupted) {
        wait();
      }
    } catch (InterruptedException e) {
      throw Condition.INTERRUPTED.error(e, "The write was interrupted.");
    }
    Condition.INTERRUPTED.throwIf(!clientKnowsOfCommit, "The write was interrupted.");
  }

  private synchronized void send(CommandMessage.Builder message) {
    if (!isClientGone) {
      client.onNext(message.build());
    }
  }

  private synchronized void end(int code) {
    send(CommandMessage.newBuilder().setExitCode(code));
    if (!isClientGone) {
      isClientGone = true;
      client.onCompleted();
    }
  }

  /** Sends what it holds when it is flushed, so that no message ends within a character. */
  private final class Forwarded extends ByteArrayOutputStream {
    private final BiFunction<CommandMessage.Builder, ByteString, CommandMessage.Builder> field;

    Forwarded(BiFunction<CommandMessage.Builder, ByteString, CommandMessage.Builder> field) {
      this.field = field;
    }

    @Override
    public synchronized void flush() {
      if (count > 0) {
        send(field.apply(CommandMessage.newBuilder(), ByteString.copyFrom(buf, 0, count)));
        reset();
      }
    }
  }
}
