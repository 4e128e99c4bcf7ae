/**
 * Rows that executors make up, for writes that should read nothing.
 *
 * <p>A row depends on the seed and its id alone, so any process can tell what an output should
 * hold. Start at {@link dev.writepath.format.generated.GeneratedRows}.
 */
@NullMarked
package dev.writepath.format.generated;

import org.jspecify.annotations.NullMarked;
