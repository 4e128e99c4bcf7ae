/**
 * The contract by which many tasks' files become one output. Implementations are in sub-packages.
 *
 * <p>Start at {@link FileCommitProtocol}.
 */
@NullMarked
package dev.writepath.commit;

import org.jspecify.annotations.NullMarked;
