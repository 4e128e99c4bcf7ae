/**
 * Reads JSON and writes JSON Lines, through Jackson's streaming parser and generator.
 *
 * <p>Reading starts at {@link JsonFileSource}, and {@link JsonSurvey} finds the columns that are
 * not declared. {@link JsonFileFormat} writes files as Spark does, and {@link JsonLines} prints
 * rows with nothing left out.
 */
@NullMarked
package dev.writepath.format.json;

import org.jspecify.annotations.NullMarked;
