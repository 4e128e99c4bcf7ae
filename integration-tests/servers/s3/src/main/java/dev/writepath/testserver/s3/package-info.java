/** S3Proxy as a process that a test starts. */
@NullMarked
package dev.writepath.testserver.s3;

import org.jspecify.annotations.NullMarked;
