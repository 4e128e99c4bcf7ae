package dev.writepath.format;

import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;

/** Finds a format by its short name, or by the name of its class. */
public final class Formats {
  private Formats() {}

  /** What reads the format of that name. */
  public static FileSource source(String name) {
    return load(name, FileSource.class, "read");
  }

  /** What writes the format of that name. */
  public static FileFormat format(String name) {
    return load(name, FileFormat.class, "write");
  }

  private static <T> T load(String className, Class<T> type, String verb) {
    try {
      ClassLoader loader = Thread.currentThread().getContextClassLoader();
      return Class.forName(className, true, loader).asSubclass(type).getConstructor().newInstance();
    } catch (ReflectiveOperationException | ClassCastException e) {
      throw new WriteException(
          Condition.DATA_SOURCE_NOT_FOUND,
          "There is no way to %s the format '%s'.".formatted(verb, className),
          e);
    }
  }
}
