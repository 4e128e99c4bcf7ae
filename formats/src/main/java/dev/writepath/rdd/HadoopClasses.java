package dev.writepath.rdd;

import dev.writepath.job.Condition;
import org.apache.hadoop.conf.Configuration;

/** Loads the Hadoop classes that a user names. */
final class HadoopClasses {
  private HadoopClasses() {}

  static <T> Class<? extends T> load(
      Configuration conf, String name, Class<T> base, String otherwise) {
    Class<?> found = conf.getClassByNameOrNull(name);
    if (found == null || !base.isAssignableFrom(found)) {
      throw Condition.CANNOT_LOAD_CLASS.error(
          "With this --api, '%s' would have to be a subclass of %s on the class path. %s",
          name, base.getName(), otherwise);
    }
    return found.asSubclass(base);
  }

  static <T> Class<? extends T> loadFormat(Configuration conf, String name, Class<T> base) {
    return load(conf, name, base, "Use --format text or sequence, or add the class with --jars.");
  }

  static <T> Class<? extends T> loadCommitter(Configuration conf, String name, Class<T> base) {
    return load(conf, name, base, "Choose another committer, or use --api sql.");
  }
}
