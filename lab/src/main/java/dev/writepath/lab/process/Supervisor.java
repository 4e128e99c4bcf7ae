package dev.writepath.lab.process;

import dev.writepath.event.Event;
import java.io.IOException;

/** Watches the jobs of a {@link Rig}. Many threads call it at once. */
public interface Supervisor {
  /** Decides the fate of a call, and may take as long over it as it likes. */
  void supervise(HeldCall held) throws IOException, InterruptedException;

  /** Hears what a driver decided about an executor or an attempt. Must not wait. */
  void hear(Event event);
}
