/** Finds a format by its name. It stands above the formats, so that none depends on another. */
@NullMarked
package dev.writepath.format.registry;

import org.jspecify.annotations.NullMarked;
