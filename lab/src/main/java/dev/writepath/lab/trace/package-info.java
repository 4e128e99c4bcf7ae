/**
 * Records a real run: its events, and what the output held before, during and after it.
 *
 * <p>The recorder's own store calls pass no interceptor, and their failure changes no write. Start
 * at {@link TraceRecorder}.
 */
@NullMarked
package dev.writepath.lab.trace;

import org.jspecify.annotations.NullMarked;
