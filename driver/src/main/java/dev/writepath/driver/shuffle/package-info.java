/**
 * Plans the second stage of a write that gathers its rows, from what the first has reported.
 *
 * <p>Only the reports of accepted attempts come here, so a retried or speculative attempt's scratch
 * file is never read. Nothing here touches a store. Start at {@link ShufflePlanner}.
 */
@NullMarked
package dev.writepath.driver.shuffle;

import org.jspecify.annotations.NullMarked;
