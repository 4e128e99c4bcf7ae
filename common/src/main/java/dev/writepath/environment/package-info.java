/** What work on a store needs before any job: settings, the user's jars and Hadoop's site files. */
@NullMarked
package dev.writepath.environment;

import org.jspecify.annotations.NullMarked;
