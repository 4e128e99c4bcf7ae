/** Text for people and for shells. */
@NullMarked
package dev.writepath.text;

import org.jspecify.annotations.NullMarked;
