/**
 * Decides which executors there are, which attempt runs where, and which one may commit.
 *
 * <p>A task has at most one commit grant at a time, and exactly one of its results is accepted. A
 * job ends only when none of its attempts runs. All state belongs to the driver's event thread;
 * nothing here touches gRPC, storage or a clock. Start at {@link Scheduler}.
 */
@NullMarked
package dev.writepath.driver.scheduler;

import org.jspecify.annotations.NullMarked;
