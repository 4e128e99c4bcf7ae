/**
 * The driver's side of Spark's job flows, under Spark's names.
 *
 * <p>Whatever can be refused is refused before {@code WriteJob.begin}. Start at {@link
 * InsertIntoHadoopFsRelationCommand}.
 */
@NullMarked
package dev.writepath.driver.write;

import org.jspecify.annotations.NullMarked;
