/**
 * Runs jobs on real processes, and injects faults at their calls.
 *
 * <p>Every process stops before and after each call, and asks the lab over gRPC what to do. So a
 * fault lands at an exact point, however slow the machine is. Scenarios and lessons are both plans
 * for one controller. Start at {@link dev.writepath.lab.process.FaultController}.
 */
@NullMarked
package dev.writepath.lab.process;

import org.jspecify.annotations.NullMarked;
