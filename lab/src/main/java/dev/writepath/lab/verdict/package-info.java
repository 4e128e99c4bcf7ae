/**
 * Decides whether a protocol kept its promise, from what a plain reader sees.
 *
 * <p>Nothing here knows how a fault was made, or looks at a protocol's name. Start at {@link
 * dev.writepath.lab.verdict.Judge}.
 */
@NullMarked
package dev.writepath.lab.verdict;

import org.jspecify.annotations.NullMarked;
