package dev.writepath.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.journal.Plan.Marker;
import dev.writepath.journal.Plan.Move;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A decision as text: a line with the version, and then lines of fields between tabs. */
final class DecisionFormat {
  static final String VERSION = "1";
  private static final String MAGIC = "writepath-journal ";

  private DecisionFormat() {}

  static void write(Decision decision, OutputStream stream) throws IOException {
    Writer out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
    out.write(MAGIC + VERSION + "\n");
    if (decision instanceof Plan plan) {
      writeLine(out, "plan", plan.marker().name());
      writeEach(out, "staging", plan.staging().stream().toList());
      writeEach(out, "location", plan.locations());
      for (Move move : plan.moves()) {
        writeLine(out, "move", move.staged(), move.destination());
      }
      writeEach(out, "remove", plan.oldFiles());
      writeEach(out, "prune", plan.oldFolders());
      writeLine(out, "end");
    } else {
      writeLine(out, "abort");
    }
    out.flush();
  }

  /** Reads a decision, which errors call {@code file}. */
  static Decision read(InputStream stream, String file) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(stream, UTF_8));
    try {
      String header = nextLine(in);
      if (!header.startsWith(MAGIC)) {
        throw new IllegalArgumentException("it does not begin with a version");
      }
      requireKnown(header.substring(MAGIC.length()), file);
      String kind = nextLine(in);
      return kind.equals("abort") ? Decision.ABORT : readPlan(kind, in);
    } catch (IllegalArgumentException e) {
      throw new JournalException(
          JournalException.Reason.UNREADABLE,
          "The journal file %s is damaged: %s. Restore it, or remove it and its intent to give that commit up."
              .formatted(file, e.getMessage()),
          e);
    }
  }

  static void requireKnown(String version, String file) throws JournalException {
    if (!version.equals(VERSION)) {
      throw new JournalException(
          JournalException.Reason.UNREADABLE,
          "The journal file %s is in version %s, and this release reads only version %s. Use the release that wrote it."
              .formatted(file, version, VERSION));
    }
  }

  private static Plan readPlan(String first, BufferedReader in) throws IOException {
    if (!first.startsWith("plan\t")) {
      throw new IllegalArgumentException("it holds neither a plan nor an abort");
    }
    Marker marker = Marker.valueOf(fields(first, 1).get(0));
    Optional<String> staging = Optional.empty();
    List<String> locations = new ArrayList<>();
    List<Move> moves = new ArrayList<>();
    List<String> oldFiles = new ArrayList<>();
    List<String> oldFolders = new ArrayList<>();
    for (String line = nextLine(in); !line.equals("end"); line = nextLine(in)) {
      switch (line.split("\t", 2)[0]) {
        case "staging" -> staging = Optional.of(fields(line, 1).get(0));
        case "location" -> locations.addAll(fields(line, 1));
        case "move" -> {
          List<String> ends = fields(line, 2);
          moves.add(new Move(ends.get(0), ends.get(1)));
        }
        case "remove" -> oldFiles.addAll(fields(line, 1));
        case "prune" -> oldFolders.addAll(fields(line, 1));
        default -> throw strange(line);
      }
    }
    return new Plan(staging, locations, moves, oldFiles, oldFolders, marker);
  }

  private static String nextLine(BufferedReader in) throws IOException {
    String line = in.readLine();
    if (line == null) {
      throw new IllegalArgumentException("it is cut short");
    }
    return line;
  }

  private static List<String> fields(String line, int count) {
    List<String> fields =
        Stream.of(line.split("\t", -1))
            .skip(1)
            .map(field -> URLDecoder.decode(field, UTF_8))
            .toList();
    if (fields.size() != count) {
      throw strange(line);
    }
    return fields;
  }

  private static IllegalArgumentException strange(String line) {
    return new IllegalArgumentException("the line '%s' means nothing".formatted(line));
  }

  private static void writeEach(Writer out, String keyword, List<String> planPaths)
      throws IOException {
    for (String planPath : planPaths) {
      writeLine(out, keyword, planPath);
    }
  }

  private static void writeLine(Writer out, String keyword, String... fields) throws IOException {
    out.write(keyword);
    for (String field : fields) {
      out.write('\t');
      out.write(escape(field));
    }
    out.write('\n');
  }

  /** Escapes no more than it must, since a person may have to read a plan. */
  private static String escape(String field) {
    return field
        .replace("%", "%25")
        .replace("+", "%2B")
        .replace("\t", "%09")
        .replace("\n", "%0A")
        .replace("\r", "%0D");
  }
}
