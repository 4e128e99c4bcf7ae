/**
 * Reads and writes JSON Lines, through Jackson's streaming parser and generator.
 *
 * <p>Reading starts at {@code JsonFileSource}. {@link JsonFileFormat} writes files as Spark does,
 * and {@link JsonLines} prints rows with nothing left out.
 */
@NullMarked
package dev.writepath.format.json;

import org.jspecify.annotations.NullMarked;
