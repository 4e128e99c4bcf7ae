/**
 * Real processes, and the lab's hold on them.
 *
 * <p>Every process has a {@link dev.writepath.lab.process.Probe}, which stops before and after each
 * call until the lab answers. So the lab acts on a process at an exact point, however slow the
 * machine is. Nothing here knows of scenarios. Start at {@link dev.writepath.lab.process.Rig}.
 */
@NullMarked
package dev.writepath.lab.process;

import org.jspecify.annotations.NullMarked;
