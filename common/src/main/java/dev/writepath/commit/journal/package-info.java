/** The {@code journal} protocol: {@link dev.writepath.journal.Journal} as a commit protocol. */
@NullMarked
package dev.writepath.commit.journal;

import org.jspecify.annotations.NullMarked;
