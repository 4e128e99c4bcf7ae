/** What a trial needs whether it runs a named scenario, a point of the sweep or a seed. */
@NullMarked
package dev.writepath.lab.trial;

import org.jspecify.annotations.NullMarked;
