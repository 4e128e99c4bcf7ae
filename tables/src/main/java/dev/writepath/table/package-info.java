/**
 * Opens the catalog that settings name. Its interfaces are in {@link dev.writepath.driver.catalog}.
 */
@NullMarked
package dev.writepath.table;

import org.jspecify.annotations.NullMarked;
