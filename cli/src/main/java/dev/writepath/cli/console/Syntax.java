package dev.writepath.cli.console;

import picocli.CommandLine;

/** How flags are read, on the command line and in a transaction's file. */
public final class Syntax {
  private Syntax() {}

  /** A file's name may begin with @, and a later flag corrects an earlier one. */
  public static CommandLine applyTo(CommandLine parser) {
    return parser
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOverwrittenOptionsAllowed(true);
  }
}
