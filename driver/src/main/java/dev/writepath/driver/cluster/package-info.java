/**
 * The API for describing, starting and joining executors.
 *
 * <p>A driver either starts its executors with an {@link ExecutorLauncher}, or waits for them to
 * join as {@link Listen} says. The packages below this one are internal.
 */
@NullMarked
package dev.writepath.driver.cluster;

import org.jspecify.annotations.NullMarked;
