/**
 * Talks to executors, and carries out what the scheduler decides.
 *
 * <p>gRPC callbacks, exiting processes and callers only post to the {@link EventLoop}, whose one
 * thread owns the scheduler and everything about executors. Start at {@link Cluster}.
 */
@NullMarked
package dev.writepath.driver.cluster.dispatch;

import org.jspecify.annotations.NullMarked;
