package dev.writepath.commit;

import java.io.Serializable;

/** What goes before and after the part of a file's name that the protocol chooses. */
public record FileNameSpec(String prefix, String suffix) implements Serializable {}
