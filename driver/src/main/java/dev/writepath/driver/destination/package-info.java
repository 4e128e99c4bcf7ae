/**
 * Learns what a destination holds, and decides what a write must be like to join it.
 *
 * <p>Nothing here changes a store, and a folder needs no file of our own: all is read from a
 * bounded sample of its data files. Start at {@link FolderFit}. Folders and tables share {@link
 * SchemaMatch}.
 */
@NullMarked
package dev.writepath.driver.destination;

import org.jspecify.annotations.NullMarked;
