package dev.writepath.event;

import dev.writepath.job.AttemptId;
import dev.writepath.job.Condition;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.store.IoCallable;
import dev.writepath.store.IoRunnable;
import dev.writepath.store.StoreCall;
import dev.writepath.store.StoreCalls;
import dev.writepath.store.StoreObserver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Passes a process's protocol steps and store calls through its interceptors.
 *
 * <p>A thread says whose work it does with {@link #actAs}. From then on {@link #call} and every
 * store call on that thread, and on threads it starts, are intercepted. Elsewhere they just run.
 */
public final class Seam {
  /** Class names, separated by commas. The first is outermost. */
  public static final Setting<String> INTERCEPTORS = Setting.text("writepath.interceptors", "");

  /** Store calls outnumber all other events, so they are reported only on request. */
  public static final Setting<Boolean> STORE_EVENTS = Setting.flag("writepath.events.store", false);

  /** The steps of a task are most of what its executor sends, so who needs none can spare them. */
  public static final Setting<Boolean> STEP_EVENTS = Setting.flag("writepath.events.steps", true);

  /** Who keeps only the beginning of a job can spare the steps and store calls of later tasks. */
  public static final Setting<Integer> REPORTING_TASKS =
      Setting.integer("writepath.events.tasks", Integer.MAX_VALUE, 0);

  private final List<Interceptor> interceptors;

  private Seam(List<Interceptor> interceptors) {
    this.interceptors = interceptors;
  }

  /** The seam of a process: the interceptors that its settings name, inside the event emitter. */
  public static Seam create(Settings settings, ClassLoader loader, Consumer<Event> sink) {
    List<Interceptor> interceptors = new ArrayList<>();
    int reportingTasks = settings.get(REPORTING_TASKS);
    Consumer<Event> wanted =
        event -> {
          AttemptId attempt = event.call().actor().attempt();
          if (attempt == null
              || attempt.partition() < reportingTasks
              || event.step() == Step.WARNING) {
            sink.accept(event);
          }
        };
    interceptors.add(
        new EventEmitter(wanted, settings.get(STEP_EVENTS), settings.get(STORE_EVENTS)));
    for (String name : settings.get(INTERCEPTORS).split(",", -1)) {
      if (!name.isBlank()) {
        interceptors.add(load(name.strip(), settings, loader));
      }
    }
    return new Seam(List.copyOf(interceptors));
  }

  /** Whether the two give seams of the same interceptors and events. */
  public static boolean areAlike(Settings one, Settings other) {
    return Stream.of(INTERCEPTORS, STORE_EVENTS, STEP_EVENTS, REPORTING_TASKS)
        .allMatch(setting -> one.get(setting).equals(other.get(setting)));
  }

  /** This seam with one more interceptor, which is the last to run before each call. */
  public Seam around(Interceptor innermost) {
    List<Interceptor> all = new ArrayList<>(interceptors);
    all.add(innermost);
    return new Seam(List.copyOf(all));
  }

  /** Runs {@code body} as the work of {@code actor}. */
  public <T> T actAs(Actor actor, IoCallable<T> body) throws IOException {
    return StoreCalls.observedBy(new Scope(interceptors, actor, null), body);
  }

  /** Takes a step that gives a result. */
  public static <T> T call(Step step, Map<String, String> arguments, IoCallable<T> body)
      throws IOException {
    return StoreCalls.observer().orElse(null) instanceof Scope scope
        ? scope.take(step, arguments, body)
        : body.call();
  }

  /** Takes a step that gives none. */
  public static void run(Step step, Map<String, String> arguments, IoRunnable body)
      throws IOException {
    call(
        step,
        arguments,
        () -> {
          body.run();
          return "";
        });
  }

  /** Tells the user something that they may want to change, from whichever process this is. */
  public static void warn(String message) {
    try {
      run(Step.WARNING, Map.of(Call.MESSAGE, message), () -> {});
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Interceptor load(String name, Settings settings, ClassLoader loader) {
    try {
      Class<? extends Interceptor> type =
          Class.forName(name, true, loader).asSubclass(Interceptor.class);
      try {
        return type.getConstructor(Settings.class).newInstance(settings);
      } catch (NoSuchMethodException e) {
        return type.getConstructor().newInstance();
      }
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof WriteException refusal
          ? refusal
          : Condition.CANNOT_LOAD_CLASS.error(
              e.getCause(), "The interceptor %s failed in its constructor: %s", name, e.getCause());
    } catch (ReflectiveOperationException | ClassCastException | LinkageError e) {
      throw Condition.CANNOT_LOAD_CLASS.error(
          e,
          "Cannot construct the interceptor %s: %s. Check its name, and add its jar with --jars.",
          name,
          e);
    }
  }

  /** Where a thread stands: whose work it does, and in which protocol step. */
  private record Scope(List<Interceptor> interceptors, Actor actor, @Nullable Step within)
      implements StoreObserver {

    <T> T take(Step step, Map<String, String> arguments, IoCallable<T> body) throws IOException {
      Scope inner =
          step.layer() == Step.Layer.PROTOCOL ? new Scope(interceptors, actor, step) : this;
      Call call = new Call(actor, step, within, arguments);
      return pass(0, call, () -> StoreCalls.observedBy(inner, body));
    }

    @Override
    public <T> T observe(StoreCall call, IoCallable<T> proceed) throws IOException {
      Path target = call.target();
      Map<String, String> paths =
          target == null
              ? Map.of(Call.PATH, call.path().toString())
              : Map.of(Call.PATH, call.path().toString(), Call.TARGET, target.toString());
      return pass(0, new Call(actor, Step.valueOf(call.kind().name()), within, paths), proceed);
    }

    private <T> T pass(int index, Call call, IoCallable<T> body) throws IOException {
      return index == interceptors.size()
          ? body.call()
          : interceptors.get(index).intercept(call, () -> pass(index + 1, call, body));
    }
  }
}
