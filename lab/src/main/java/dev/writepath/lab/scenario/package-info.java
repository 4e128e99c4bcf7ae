/**
 * The named scenarios, and the trial that runs one under the fault controller.
 *
 * <p>A scenario is a workload and some rules, each a trigger and what to do there. Rules wait for
 * events and never for a time, so a verdict repeats. Start at {@link
 * dev.writepath.lab.scenario.Scenarios}.
 */
@NullMarked
package dev.writepath.lab.scenario;

import org.jspecify.annotations.NullMarked;
