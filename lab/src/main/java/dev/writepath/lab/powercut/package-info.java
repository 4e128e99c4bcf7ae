/**
 * Works out what a power cut may leave of a job's files, and puts the output in that state.
 *
 * <p>It goes by store calls alone, so it holds for any protocol. Scenarios and the sweep decide
 * when the power fails. Start at {@link dev.writepath.lab.powercut.PowerCut}.
 */
@NullMarked
package dev.writepath.lab.powercut;

import org.jspecify.annotations.NullMarked;
