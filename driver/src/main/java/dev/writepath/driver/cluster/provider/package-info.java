/** The two ways in which a cluster gets executors. Start at {@link ExecutorProvider}. */
@NullMarked
package dev.writepath.driver.cluster.provider;

import org.jspecify.annotations.NullMarked;
