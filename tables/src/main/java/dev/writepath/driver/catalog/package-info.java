/**
 * Tables, and transactions over them, in the shape of Spark's catalog API.
 *
 * <p>This package holds contracts only. A commit ends committed, failed or unknown, and after
 * unknown nothing is deleted. Start at {@link Transaction}.
 */
@NullMarked
package dev.writepath.driver.catalog;

import org.jspecify.annotations.NullMarked;
