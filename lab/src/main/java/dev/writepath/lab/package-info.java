/**
 * The fault lab: finds out what a commit protocol leaves a reader when things go wrong. Start at
 * {@link dev.writepath.lab.Lab}.
 */
@NullMarked
package dev.writepath.lab;

import org.jspecify.annotations.NullMarked;
