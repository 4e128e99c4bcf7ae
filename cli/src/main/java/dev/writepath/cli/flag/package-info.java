/** Groups of flags that several commands take. */
@NullMarked
package dev.writepath.cli.flag;

import org.jspecify.annotations.NullMarked;
