package dev.writepath.format;

import dev.writepath.data.StructType;

/**
 * The types that a destination has for an input's columns. Unlike a type that the user fixed, such
 * a type is taken only if it keeps every value: 94110 fits a STRING, and 01234 does not fit an INT.
 */
@FunctionalInterface
public interface PreferredTypes {
  PreferredTypes NONE = columns -> StructType.of();

  /** Those of {@code columns} for which there is such a type, with that type. */
  StructType forColumns(StructType columns);
}
