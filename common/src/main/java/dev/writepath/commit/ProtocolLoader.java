package dev.writepath.commit;

import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns a class name into a protocol. Its log lines are Spark's, since users search for them. */
final class ProtocolLoader {
  private static final Logger LOG = LoggerFactory.getLogger(SparkNames.BASE);

  private ProtocolLoader() {}

  static FileCommitProtocol instantiate(
      String className, String jobId, String outputPath, boolean dynamic) {
    String shownName = SparkNames.toSpark(className);
    LOG.debug(
        "Creating committer {}; job {}; output={}; dynamic={}",
        shownName,
        jobId,
        outputPath,
        dynamic);
    Class<? extends FileCommitProtocol> type = resolve(className);
    Constructor<?> full = constructor(type, String.class, String.class, boolean.class);
    if (full != null) {
      LOG.debug("Using (String, String, Boolean) constructor");
      return construct(full, jobId, outputPath, dynamic);
    }
    LOG.debug("Falling back to (String, String) constructor");
    if (dynamic) {
      throw new IllegalArgumentException(
          "requirement failed: Dynamic Partition Overwrite is enabled but the committer "
              + shownName
              + " does not have the appropriate constructor");
    }
    Constructor<?> brief = constructor(type, String.class, String.class);
    if (brief == null) {
      throw unusable(
          className,
          "has no suitable constructor. Give it one that takes (String jobId, String path), or those and a boolean for dynamic partition overwrite.",
          null);
    }
    return construct(brief, jobId, outputPath);
  }

  static Class<? extends FileCommitProtocol> resolve(String className) {
    Class<?> type = load(className);
    if (!FileCommitProtocol.class.isAssignableFrom(type)) {
      throw unusable(
          className,
          "does not extend " + FileCommitProtocol.class.getName() + ". Name a class that does.",
          null);
    }
    if (!Serializable.class.isAssignableFrom(type)) {
      throw unusable(
          className, "cannot be sent to executors. Make it implement java.io.Serializable.", null);
    }
    return type.asSubclass(FileCommitProtocol.class);
  }

  private static Class<?> load(String className) {
    ClassLoader loader =
        Objects.requireNonNullElse(
            Thread.currentThread().getContextClassLoader(), ProtocolLoader.class.getClassLoader());
    try {
      return Class.forName(SparkNames.toOurs(className), false, loader);
    } catch (ClassNotFoundException e) {
      throw unusable(className, "was not found. Check its name, and add its jar with --jars.", e);
    } catch (LinkageError e) {
      throw cannotLink(className, e);
    }
  }

  private static @Nullable Constructor<?> constructor(Class<?> type, Class<?>... parameters) {
    try {
      return type.getDeclaredConstructor(parameters);
    } catch (NoSuchMethodException e) {
      return null;
    } catch (LinkageError e) {
      throw cannotLink(type.getName(), e);
    }
  }

  private static FileCommitProtocol construct(Constructor<?> constructor, Object... arguments) {
    String className = constructor.getDeclaringClass().getName();
    try {
      return (FileCommitProtocol) constructor.newInstance(arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof WriteException refusal) {
        throw refusal;
      }
      throw unusable(className, "failed in its constructor: " + e.getCause(), e.getCause());
    } catch (ReflectiveOperationException e) {
      throw unusable(
          className,
          "cannot be constructed. Name a public class that is not abstract and has a public constructor.",
          e);
    } catch (LinkageError e) {
      throw cannotLink(className, e);
    }
  }

  private static WriteException cannotLink(String className, LinkageError error) {
    return unusable(
        className,
        "cannot be loaded: %s. Compile it against writepath, and add the jars it needs with --jars."
            .formatted(Objects.requireNonNullElse(error.getCause(), error)),
        error);
  }

  private static WriteException unusable(String className, String why, @Nullable Throwable cause) {
    return new WriteException(
        Condition.CANNOT_LOAD_CLASS, "The commit protocol " + className + " " + why, cause);
  }
}
