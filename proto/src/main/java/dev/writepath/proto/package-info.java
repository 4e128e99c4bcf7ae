/**
 * The wire between a driver and its executors: generated messages and stubs, and the little that
 * both ends need to use them. Start at {@code driver.proto}.
 */
@NullMarked
package dev.writepath.proto;

import org.jspecify.annotations.NullMarked;
