package dev.writepath.cli;

import dev.writepath.driver.write.Preset;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import picocli.CommandLine.Command;

@Command(
    name = "protocols",
    description = "List the protocol presets, each as settings to paste into Spark.",
    footer = "  writepath protocols")
final class ProtocolsCommand extends Subcommand {
  ProtocolsCommand(Console console) {
    super(console);
  }

  @Override
  int execute() {
    List<Object> presets = new ArrayList<>();
    StringJoiner text = new StringJoiner("\n\n");
    for (Preset preset : Preset.values()) {
      presets.add(
          Json.object(
              "name", preset.label(), "summary", preset.summary(), "settings", preset.settings()));
      StringBuilder entry = new StringBuilder(preset.label() + ": " + preset.summary());
      preset.settings().forEach((key, value) -> entry.append("\n  --conf " + key + "=" + value));
      text.add(entry);
    }
    print(Json.object("protocols", presets), text.toString());
    return ExitCode.DONE;
  }
}
