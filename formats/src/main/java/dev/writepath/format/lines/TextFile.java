package dev.writepath.format.lines;

import dev.writepath.format.FileSplit;
import java.util.List;

/**
 * A file whose compression and encoding are settled.
 *
 * @param split all of the file, with options that tell {@link InputFile} how to get at its text
 * @param detected what was found out and not given, a short phrase each
 * @param sample the beginning of the text in UTF-8, without a byte order mark
 * @param isSampleWhole whether that is all of the text; if not, it may end within a character
 */
@SuppressWarnings(
    "ArrayRecordComponent") // Nothing calls equals, so the array's identity does no harm.
public record TextFile(
    FileSplit split, List<String> detected, byte[] sample, boolean isSampleWhole) {}
