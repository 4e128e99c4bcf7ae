/** Single values as text: what the parsers and printers in the sub-packages share. */
@NullMarked
package dev.writepath.format.value;

import org.jspecify.annotations.NullMarked;
