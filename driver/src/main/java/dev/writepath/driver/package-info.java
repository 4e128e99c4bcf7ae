/** The Java API: open a {@link WriteSession}, and give it writes to run. */
@NullMarked
package dev.writepath.driver;

import org.jspecify.annotations.NullMarked;
