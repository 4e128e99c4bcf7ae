package dev.writepath.driver.cluster.dispatch;

import dev.writepath.driver.cluster.ExecutorInfo;
import dev.writepath.driver.cluster.provider.ExecutorProvider;
import dev.writepath.driver.cluster.server.DriverServer;
import dev.writepath.driver.scheduler.SchedulerEvent;
import dev.writepath.proto.DriverMessage;
import dev.writepath.proto.ExecutorMessage;
import dev.writepath.proto.Register;
import dev.writepath.proto.Welcome;
import dev.writepath.proto.Wire;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Accepts executors' streams, and answers the first message of each with a welcome or a refusal.
 * Later messages go to the dispatcher.
 */
final class RegistrationHandler implements DriverServer.Handler {
  private final ExecutorProvider provider;
  private final Dispatcher dispatcher;

  /**
   * Streams that have sent nothing yet. The network thread adds to it, so it is guarded by this.
   */
  private final Set<ExecutorConnection> pending = new HashSet<>();

  private @Nullable Status closedWith;
  private int joined;

  RegistrationHandler(ExecutorProvider provider, Dispatcher dispatcher) {
    this.provider = provider;
    this.dispatcher = dispatcher;
  }

  @Override
  public synchronized StreamObserver<ExecutorMessage> accept(
      ServerCallStreamObserver<DriverMessage> stream) {
    ExecutorConnection connection = new ExecutorConnection(stream, dispatcher.loop, this);
    if (closedWith == null) {
      pending.add(connection);
    } else {
      connection.close(closedWith);
    }
    return connection;
  }

  @Override
  public void refused(String peer, String why) {
    dispatcher.loop.post(() -> dispatcher.reporter.refused("at " + peer, why));
  }

  void onMessage(ExecutorConnection connection, ExecutorMessage message) {
    Optional<ExecutorInfo> sender = dispatcher.executors.at(connection);
    if (sender.isPresent()) {
      dispatcher.receive(sender.get(), message);
    } else {
      removePending(connection);
      answer(connection, message.getRegister());
    }
  }

  void onDisconnect(ExecutorConnection connection) {
    removePending(connection);
    dispatcher.executors.at(connection).map(ExecutorInfo::id).ifPresent(dispatcher::disconnected);
  }

  /** Ends every stream with {@code status}, including those that arrive later. */
  synchronized void closeAll(Status status) {
    closedWith = status;
    pending.forEach(connection -> connection.close(status));
    dispatcher.executors.closeAll(status);
  }

  private synchronized void removePending(ExecutorConnection connection) {
    pending.remove(connection);
  }

  private void answer(ExecutorConnection connection, Register register) {
    String id = register.getExecutorId();
    if (register.getWireVersion() != Wire.VERSION) {
      refuse(
          connection,
          register,
          "the driver speaks wire protocol version %d and the executor %d; run the same build on both"
              .formatted(Wire.VERSION, register.getWireVersion()));
    } else if (provider.maxJoined() > 0 && id.isEmpty() && register.getSlots() > 0) {
      join(connection, register);
    } else if (dispatcher.executors.connect(connection, id, register.getPid())) {
      connection.send(DriverMessage.newBuilder().setWelcome(provider.welcome()));
    } else {
      refuse(connection, register, "the driver expects no executor with the id '%s'".formatted(id));
    }
  }

  private void join(ExecutorConnection connection, Register register) {
    if (dispatcher.executors.size() >= provider.maxJoined()) {
      connection.close(Wire.COME_BACK);
      return;
    }
    String id = Integer.toString(++joined);
    Welcome.Builder welcome =
        provider.welcome().toBuilder().setExecutorId(id).setSlots(register.getSlots());
    dispatcher.track(id, new JoinedExecutor(Duration.ofNanos(welcome.getLeaseNanos())));
    dispatcher.executors.connect(connection, id, register.getPid());
    dispatcher.slots.put(id, register.getSlots());
    dispatcher.handle(new SchedulerEvent.ExecutorJoined(id, register.getSlots()));
    connection.send(DriverMessage.newBuilder().setWelcome(welcome));
  }

  private void refuse(ExecutorConnection connection, Register register, String why) {
    dispatcher.reporter.refused("with pid " + register.getPid(), why);
    connection.close(why);
  }
}
