/** Short names, such as {@code v1}, for the settings that choose a protocol and a committer. */
@NullMarked
package dev.writepath.commit.preset;

import org.jspecify.annotations.NullMarked;
