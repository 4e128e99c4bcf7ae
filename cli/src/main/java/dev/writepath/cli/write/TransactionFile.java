package dev.writepath.cli.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.cli.console.Console;
import dev.writepath.cli.console.Syntax;
import dev.writepath.cli.flag.CatalogFlags;
import dev.writepath.driver.WriteSession;
import dev.writepath.environment.Environment;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.Locations;
import dev.writepath.job.Secrets;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import dev.writepath.text.ShellWords;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The writes that a transaction's file describes, each on a line. */
final class TransactionFile {
  /** What a line may say. Executors and jars serve the whole transaction. */
  private static final class Line {
    @Mixin WriteFlags write = new WriteFlags();
    @Mixin CatalogFlags catalog = new CatalogFlags();

    @Option(names = "--conf")
    Map<String, String> conf = new LinkedHashMap<>();
  }

  private final String name;
  private final Console console;
  private final Settings shared;

  /** Takes the file's name, and the settings that the command itself was given. */
  TransactionFile(String name, Console console, Settings shared) {
    this.console = console;
    this.name = name;
    this.shared = shared;
  }

  /** Reads every line, and refuses the whole file if one is wrong. */
  List<WriteRequest> read() {
    List<WriteRequest> writes = new ArrayList<>();
    try {
      for (ShellWords.Command command : ShellWords.split(text())) {
        writes.add(parse(command));
      }
    } catch (ShellWords.SyntaxException e) {
      throw refusal(Condition.INVALID_ARGUMENT, e.line, e.getMessage(), e);
    }
    if (writes.isEmpty()) {
      throw Condition.INVALID_ARGUMENT.error(
          "%s holds no write. Give each a line, such as: in.csv table:shop.orders --mode append",
          name);
    }
    return writes;
  }

  private String text() {
    Condition.INVALID_ARGUMENT.throwIf(
        console.host().isPresent() && name.matches("/(dev|proc/self)/(std|fd/).*"),
        "A cluster's driver cannot read this command's %s. Save the writes in a file, and name that.",
        name);
    try {
      return Locations.hasScheme(name)
          ? textInStore()
          : Files.readString(console.resolve(Path.of(name)));
    } catch (NoSuchFileException | FileNotFoundException e) {
      throw new WriteException(
          Condition.PATH_NOT_FOUND,
          name.equals("-")
              ? "'-' stands for standard input. Name /dev/stdin, or a file."
              : "The file %s does not exist. Check its spelling.".formatted(name),
          e);
    } catch (IOException e) {
      String problem =
          e instanceof CharacterCodingException ? "it is not UTF-8" : Failures.describe(e);
      throw Condition.INVALID_ARGUMENT.error(
          e, "Cannot read %s: %s. Name a text file with a write on each line.", name, problem);
    }
  }

  private String textInStore() throws IOException {
    try (Environment environment = new Environment(shared)) {
      Configuration conf = environment.hadoopConf(shared);
      return environment.withUserJars(
          () -> {
            org.apache.hadoop.fs.Path file = Locations.qualify(name, conf);
            try (InputStream in = file.getFileSystem(conf).open(file)) {
              return UTF_8.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes())).toString();
            }
          });
    }
  }

  private WriteRequest parse(ShellWords.Command command) {
    List<String> words = command.words();
    Secrets.rememberArguments(words);
    List<String> arguments = words.get(0).equals("write") ? words.subList(1, words.size()) : words;
    try {
      Line line = new Line();
      Syntax.applyTo(new CommandLine(line)).parseArgs(arguments.toArray(String[]::new));
      WriteRequest request = toRequest(line);
      WriteSession.checkTransactional(request);
      return request;
    } catch (ParameterException e) {
      String message =
          e.getMessage()
              + ". A line takes the arguments of write, except those for executors, jars and printing.";
      throw refusal(Condition.INVALID_ARGUMENT, command.line(), message, e);
    } catch (WriteException e) {
      throw refusal(e.condition(), command.line(), e.getMessage(), e);
    }
  }

  private WriteRequest toRequest(Line line) {
    WriteRequest request = line.write.toRequest();
    Settings own = Settings.of(line.conf).with(line.catalog.conf());
    for (String key : List.of(Settings.WAREHOUSE.key(), Settings.CATALOG.key())) {
      if (own.find(key).isPresent() && !own.find(key).equals(shared.find(key))) {
        throw Condition.INVALID_ARGUMENT.error(
            "A transaction has one warehouse and one catalog. Give them to the command instead.");
      }
    }
    WriteRequest.Builder builder = request.toBuilder();
    line.conf.forEach(builder::conf);
    return builder.to(request.output());
  }

  private WriteException refusal(
      Condition condition, int line, @Nullable String message, Exception cause) {
    return condition.error(cause, "%s, line %d: %s Nothing was changed.", name, line, message);
  }
}
