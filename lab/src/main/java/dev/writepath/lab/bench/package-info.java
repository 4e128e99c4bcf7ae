/**
 * Measures commit protocols on a store, and checks every output that it times.
 *
 * <p>Generated rows are made on the executors, so each call counted is the write's own. Outputs are
 * read back outside any session, where calls are neither delayed nor counted. Start at {@link
 * dev.writepath.lab.bench.Bench}.
 */
@NullMarked
package dev.writepath.lab.bench;

import org.jspecify.annotations.NullMarked;
