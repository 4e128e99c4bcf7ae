/**
 * Turns the trace of a real run into steps that can be shown, and those into one HTML file.
 *
 * <p>The records are the page's data format, as in docs/committers/report.md. Start at {@link
 * Storyboard} for the steps, and at {@link ReportPage} for the file.
 */
@NullMarked
package dev.writepath.lab.report;

import org.jspecify.annotations.NullMarked;
