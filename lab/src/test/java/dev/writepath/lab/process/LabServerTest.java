package dev.writepath.lab.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.event.Actor;
import dev.writepath.event.Call;
import dev.writepath.event.Step;
import dev.writepath.job.AttemptId;
import dev.writepath.job.Settings;
import dev.writepath.proto.CallInstruction.Action;
import dev.writepath.store.IoCallable;
import dev.writepath.store.StoreCall;
import dev.writepath.store.StoreCalls;
import dev.writepath.store.StoreObserver;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class LabServerTest {
  private static final Call RENAME =
      new Call(
          new Actor("1", "job", new AttemptId(1, 2, 3, 4)),
          Step.RENAME,
          Step.COMMIT_TASK,
          Map.of(Call.PATH, "a", Call.TARGET, "b"));

  private final List<Call> held = new CopyOnWriteArrayList<>();

  @Test
  void aThreadOfTheLabKeepsNoObserverOfTheJobThatStartedIt() throws Exception {
    StoreObserver ofAJob =
        new StoreObserver() {
          @Override
          public <T> T observe(StoreCall call, IoCallable<T> proceed) throws IOException {
            return proceed.call();
          }
        };
    FutureTask<Optional<StoreObserver>> inherited = new FutureTask<>(StoreCalls::observer);

    StoreCalls.observedBy(ofAJob, () -> LabCluster.daemon(inherited)).start();

    assertThat(inherited.get()).isEmpty();
  }

  @Test
  void aCallArrivesWholeAndIsMadeOnceReleased() throws IOException {
    try (LabServer server = releasingServer()) {
      assertThat(rename(server, server.token())).isTrue();
    }
    assertThat(held).containsExactly(RENAME);
  }

  @Test
  void aCallerWithAnotherTokenIsRefused() throws IOException {
    try (LabServer server = releasingServer()) {
      assertThatThrownBy(() -> rename(server, "wrong")).isInstanceOf(IOException.class);
    } finally {
      LabInterceptor.disconnect("wrong");
    }
    assertThat(held).isEmpty();
  }

  private LabServer releasingServer() throws IOException {
    return new LabServer(
        stream -> {
          HeldCall call = new HeldCall(LabMessages.callOf(stream.receive()), stream);
          held.add(call.make().call());
          call.reply(Action.PROCEED);
        },
        driver -> {});
  }

  private static boolean rename(LabServer server, String token) throws IOException {
    Settings settings =
        Settings.NONE
            .with(LabInterceptor.PORT, Integer.toString(server.address().getPort()))
            .with(LabInterceptor.TOKEN, token);
    return new LabInterceptor(settings).intercept(RENAME, () -> true);
  }
}
