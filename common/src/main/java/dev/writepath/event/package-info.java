/**
 * What happened, where and when, and the one seam through which it is seen.
 *
 * <p>Every protocol step and store call passes the {@link Interceptor}s of its process, on the
 * caller's thread. One of them, {@link EventEmitter}, turns calls into {@link Event}s. Start at
 * {@link Seam}.
 */
@NullMarked
package dev.writepath.event;

import org.jspecify.annotations.NullMarked;
