package dev.writepath.commit;

import dev.writepath.job.Secrets;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Describes the payload of a commit message, which may be anybody's object and of any size.
 *
 * <p>A value that has a {@code toString} of its own speaks for itself. Any other shows the fields
 * that travel with it.
 */
final class PayloadText {
  private static final int LONGEST = 1_000;
  private static final int DEEPEST = 4;

  private final StringBuilder text = new StringBuilder();

  private PayloadText() {}

  static String of(Object payload) {
    PayloadText description = new PayloadText();
    try {
      description.add(payload, 0);
    } catch (RuntimeException
        | ReflectiveOperationException
        | LinkageError
        | StackOverflowError e) {
      // The text is only shown in events, so an error here must not fail the commit.
      return payload.getClass().getName();
    }
    StringBuilder text = description.text;
    return description.isFull() ? text.substring(0, LONGEST) + "..." : text.toString();
  }

  private void add(@Nullable Object value, int depth) throws ReflectiveOperationException {
    if (depth > DEEPEST) {
      text.append("...");
    } else if (value instanceof Map<?, ?> map) {
      addAll("{", map.entrySet().iterator(), "}", depth);
    } else if (value instanceof Map.Entry<?, ?> entry) {
      add(entry.getKey(), depth);
      text.append('=');
      add(entry.getValue(), depth);
    } else if (value instanceof Collection<?> items) {
      addAll("[", items.iterator(), "]", depth);
    } else if (value != null && value.getClass().isArray()) {
      IntStream indexes = IntStream.range(0, Array.getLength(value));
      addAll("[", indexes.mapToObj(i -> Array.get(value, i)).iterator(), "]", depth);
    } else if (value == null
        || value.getClass().getMethod("toString").getDeclaringClass() != Object.class) {
      text.append(value);
    } else {
      addAll(
          value.getClass().getSimpleName() + "[", fields(value).entrySet().iterator(), "]", depth);
    }
  }

  private void addAll(String open, Iterator<?> items, String close, int depth)
      throws ReflectiveOperationException {
    text.append(open);
    for (String gap = ""; items.hasNext() && !isFull(); gap = ", ") {
      text.append(gap);
      add(items.next(), depth + 1);
    }
    text.append(close);
  }

  private static Map<String, @Nullable Object> fields(Object value) throws IllegalAccessException {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (Class<?> type = value.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        boolean travels = (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0;
        if (travels && !field.isSynthetic() && field.trySetAccessible()) {
          String name = field.getName();
          fields.put(name, Secrets.isSecret(name) ? Secrets.MASK : field.get(value));
        }
      }
    }
    return fields;
  }

  private boolean isFull() {
    return text.length() > LONGEST;
  }
}
