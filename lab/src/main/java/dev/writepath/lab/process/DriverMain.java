package dev.writepath.lab.process;

import dev.writepath.driver.WriteSession;
import dev.writepath.event.Event;
import dev.writepath.job.Settings;
import dev.writepath.proto.BlockingStream;
import dev.writepath.proto.DriverJob;
import dev.writepath.proto.DriverUpdate;
import dev.writepath.proto.Wire;
import java.io.EOFException;
import java.util.function.Consumer;

/** The entry point of a {@link DriverProcess}: runs the one write that the lab sends. */
public final class DriverMain {
  private DriverMain() {}

  /** Takes an executor's arguments, with the lab's port in place of a driver's. */
  public static void main(String[] args) {
    try {
      var stub =
          LabInterceptor.connect(Integer.parseInt(args[2]), System.getenv(Wire.TOKEN_VARIABLE));
      var lab = new BlockingStream<DriverJob, DriverUpdate>(stub::drive);
      DriverJob job = lab.receive();
      LabCluster.daemon(() -> run(job, lab)).start();
      // No second job comes. This waits until the lab has the report, or has itself died.
      lab.receive();
    } catch (EOFException ended) {
      Runtime.getRuntime().halt(0);
    }
  }

  private static void run(DriverJob job, BlockingStream<DriverJob, DriverUpdate> lab) {
    Consumer<Event> decisions =
        event -> lab.send(DriverUpdate.newBuilder().setDecision(LabMessages.encode(event)).build());
    try {
      JobReport report;
      try (WriteSession session =
          LabCluster.session(Settings.of(job.getSessionSettingsMap()), decisions)
              .launcher(new ExecutorThreads(Thread.currentThread().getThreadGroup()))
              .open()) {
        report = JobReport.ofWriting(session, LabMessages.requestOf(job));
      }
      lab.send(DriverUpdate.newBuilder().setEnd(LabMessages.encode(report)).build());
    } catch (RuntimeException | Error e) {
      System.err.println("The lab's driver failed: " + e);
      Runtime.getRuntime().halt(1);
    }
  }
}
