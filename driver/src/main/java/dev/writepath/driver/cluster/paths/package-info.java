/** Checks that remote executors see the driver's local files. Start at {@link SharedPaths}. */
@NullMarked
package dev.writepath.driver.cluster.paths;

import org.jspecify.annotations.NullMarked;
