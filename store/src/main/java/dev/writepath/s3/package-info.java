/**
 * What needs the types of S3A and the AWS SDK. Start at {@link dev.writepath.s3.S3Store}.
 *
 * <p>A local job loads none of it, so other packages come here only once they have an S3 path.
 */
@NullMarked
package dev.writepath.s3;

import org.jspecify.annotations.NullMarked;
