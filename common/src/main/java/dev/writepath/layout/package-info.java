/**
 * Which folder a row belongs in, spelled as Spark spells it.
 *
 * <p>{@link PartitionValues} turns a value into text, and {@link PartitionFolders} turns that text
 * into a folder's name. Nothing here touches storage.
 */
@NullMarked
package dev.writepath.layout;

import org.jspecify.annotations.NullMarked;
