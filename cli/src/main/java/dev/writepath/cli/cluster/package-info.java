/**
 * A driver that stays up with its executors, and the commands that run on it.
 *
 * <p>With {@code --cluster} a command sends its arguments to the driver, which parses and runs them
 * as the command itself would, in a session that shares the executors. The client only copies the
 * output, so both ways print the same. Start at {@link ClusterServer} and {@link ClusterClient}.
 */
@NullMarked
package dev.writepath.cli.cluster;

import org.jspecify.annotations.NullMarked;
