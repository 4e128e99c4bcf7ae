/**
 * Chooses the files that a compaction rewrites, and plans how they are read and written.
 *
 * <p>Nothing here changes a store. Start at {@link SmallFiles}, and for a folder at {@link
 * Rewrite}.
 */
@NullMarked
package dev.writepath.driver.compact;

import org.jspecify.annotations.NullMarked;
