package dev.writepath.demo;

import dev.writepath.lab.process.Point;
import dev.writepath.lab.process.Timeline;
import dev.writepath.lab.process.Trigger;
import java.io.IOException;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A job's driver or one attempt, which moves only as far as the script lets it. It begins held at
 * its first call. The controller's threads call {@link #pass}, and the script's thread all the
 * rest.
 */
final class SteppedActor {
  private final String name;
  private final Timeline timeline;
  private final BooleanSupplier hasEnded;
  private Predicate<Point> stop = point -> true;

  private boolean dead;

  /**
   * Volatile, because the timeline reads it under its own lock, and taking ours there could
   * deadlock.
   */
  private volatile @Nullable Point heldAt;

  SteppedActor(String name, Timeline timeline, BooleanSupplier hasEnded) {
    this.name = name;
    this.timeline = timeline;
    this.hasEnded = hasEnded;
  }

  /** Lets it run to {@code next}, and waits until it is held there. */
  Point runTo(Trigger next) throws InterruptedException {
    resumeUntil(next);
    return held();
  }

  /** Lets it run to {@code next} without waiting, since it may first need other actors to run. */
  void resumeUntil(Trigger next) {
    resume(next::firesAt);
  }

  /** Lets it run, never to be held again. */
  void release() {
    resume(point -> false);
  }

  /** Ends an attempt whose process is dead, so that the call at which it was held is never made. */
  synchronized void abandon() {
    dead = true;
    release();
  }

  /** Waits until it is held, and says where. */
  Point held() throws InterruptedException {
    timeline.await(() -> heldAt != null || hasEnded.getAsBoolean());
    Point point = heldAt;
    if (point == null) {
      throw LessonRun.unexpected(name + " to get further than it did");
    }
    return point;
  }

  /** The executor that runs this attempt, which is being held. */
  String executor() throws InterruptedException {
    return held().call().actor().process();
  }

  /** Holds the caller until it is resumed, if this is the point to stop at. */
  synchronized void pass(Point point) throws IOException, InterruptedException {
    while (heldAt != null) {
      wait();
    }
    if (!stop.test(point)) {
      return;
    }
    heldAt = point;
    timeline.wake();
    while (point.equals(heldAt)) {
      wait();
    }
    if (dead) {
      throw new IOException("The process of attempt " + name + " was killed.");
    }
  }

  private synchronized void resume(Predicate<Point> next) {
    stop = next;
    heldAt = null;
    notifyAll();
  }

  @Override
  public String toString() {
    return name;
  }
}
