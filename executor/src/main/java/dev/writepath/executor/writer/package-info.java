/**
 * Spark's data writers: each spreads one attempt's rows over files that the commit protocol names.
 *
 * <p>A writer belongs to its attempt's thread, and ends in either a commit or an abort. Start at
 * {@link FileFormatDataWriter}.
 */
@NullMarked
package dev.writepath.executor.writer;

import org.jspecify.annotations.NullMarked;
