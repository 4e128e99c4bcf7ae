package dev.writepath.lab.process;

import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.Interceptor;
import dev.writepath.event.Step;
import dev.writepath.job.Secrets;
import dev.writepath.job.Settings;
import dev.writepath.store.IoCallable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Shows the lab each call of its process, before and after it is made, and does as it is told. */
public final class Probe implements Interceptor {
  static final String PORT = "writepath.lab.port";
  static final String TOKEN = "writepath.lab.token";

  private static final int LONGEST_DETAIL = 2_000;

  private final int port;
  private final String token;

  public Probe(Settings settings) {
    this.port = Integer.parseInt(settings.find(PORT).orElseThrow());
    this.token = settings.find(TOKEN).orElseThrow();
  }

  /** Each call has a connection of its own, whose end tells the lab if the process dies in it. */
  @Override
  @SuppressWarnings("unchecked") // Only canCommit is denied, and only an open gets another file.
  public <T> T intercept(Call call, IoCallable<T> proceed) throws IOException {
    try (Line lab = Line.dial(port, token)) {
      lab.send(Messages.encode(call));
      Order order = awaitOrder(lab, call);
      if (order == Order.DENY) {
        Object denied = false;
        return (T) denied;
      }
      if (order == Order.OPEN_OTHER) {
        return (T)
            FileSystem.getLocal(new Configuration(false)).open(new Path(lab.receive().remove()));
      }
      T result;
      try {
        result = proceed.call();
      } catch (IOException | RuntimeException | Error e) {
        lab.send(Event.Phase.THREW.name(), detail(e));
        awaitOrder(lab, call);
        throw e;
      }
      boolean worthShowing =
          call.step().layer() == Step.Layer.PROTOCOL || result instanceof Boolean;
      lab.send(Event.Phase.RETURNED.name(), worthShowing ? detail(result) : "");
      awaitOrder(lab, call);
      return result;
    }
  }

  private static Order awaitOrder(Line lab, Call call) throws IOException {
    Order order = Order.valueOf(lab.receive().remove());
    if (order == Order.FAIL) {
      throw new IOException("The fault lab failed this " + call.step().label());
    }
    return order;
  }

  private static String detail(@Nullable Object value) {
    String text = Secrets.redact(String.valueOf(value));
    return text.substring(0, Math.min(text.length(), LONGEST_DETAIL));
  }
}
