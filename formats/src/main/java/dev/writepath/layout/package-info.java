/**
 * Which folder and which bucket a row belongs in, as Spark decides it.
 *
 * <p>{@link PartitionValues} turns a value into text, and {@link PartitionFolders} turns that text
 * into a folder's name. {@link Buckets} hashes rows. Nothing here touches storage.
 */
@NullMarked
package dev.writepath.layout;

import org.jspecify.annotations.NullMarked;
