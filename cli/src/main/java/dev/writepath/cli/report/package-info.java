/** The flag {@code --report}, and the recording behind its page. */
@NullMarked
package dev.writepath.cli.report;

import org.jspecify.annotations.NullMarked;
