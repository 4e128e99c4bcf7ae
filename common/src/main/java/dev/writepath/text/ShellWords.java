package dev.writepath.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Splits text into commands and words as a POSIX shell does, but expands nothing. A quote has to
 * close on its line, so that two stray apostrophes cannot join two commands into one.
 */
public final class ShellWords {
  private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w@%+=:,./-]+");
  private static final String ESCAPABLE_IN_DOUBLE_QUOTES = "$`\"\\\n";

  /**
   * One command.
   *
   * @param line where its first word is, from 1
   */
  public record Command(int line, List<String> words) {}

  /** The text cannot be split. */
  public static final class SyntaxException extends Exception {
    private static final long serialVersionUID = 1L;

    public final int line;

    SyntaxException(int line, String problem) {
      super(problem);
      this.line = line;
    }
  }

  private final String text;
  private final boolean isScript;
  private int position;
  private int line = 1;

  private ShellWords(String text, boolean isScript) {
    this.isScript = isScript;
    this.text = text.replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n");
  }

  /** The commands of {@code text}, without its comments and blank lines. */
  public static List<Command> split(String text) throws SyntaxException {
    ShellWords shell = new ShellWords(text, /* isScript= */ true);
    List<Command> commands = new ArrayList<>();
    while (shell.hasMore()) {
      shell.command().ifPresent(commands::add);
    }
    return commands;
  }

  /** The words of {@code text}, in which only white space and quotes have a meaning. */
  public static List<String> splitQuoted(String text) throws SyntaxException {
    ShellWords shell = new ShellWords(text.replaceAll("\\R", " "), /* isScript= */ false);
    return shell.command().stream()
        .flatMap(command -> command.words().stream())
        .filter(word -> !word.isEmpty())
        .toList();
  }

  /** Spells {@code word} so that a shell reads it as one word, unchanged. */
  public static String quoted(String word) {
    return NEEDS_NO_QUOTES.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  private Optional<Command> command() throws SyntaxException {
    skipToWord();
    int first = line;
    List<String> words = new ArrayList<>();
    while (!atLineEnd()) {
      words.add(word());
      skipToWord();
    }
    if (hasMore()) {
      take();
    }
    return words.isEmpty() ? Optional.empty() : Optional.of(new Command(first, words));
  }

  private void skipToWord() {
    while (atBlank() || text.startsWith("\\\n", position)) {
      if (take() == '\\') {
        take();
      }
    }
    if (isScript && at("#")) {
      while (!atLineEnd()) {
        take();
      }
    }
  }

  private String word() throws SyntaxException {
    StringBuilder word = new StringBuilder();
    while (!atLineEnd() && !atBlank()) {
      char next = take();
      if (next == '\'' || next == '"') {
        addQuoted(next, word);
      } else if (isScript && next == '\\') {
        addEscaped(word);
      } else {
        word.append(next);
      }
    }
    return word.toString();
  }

  private void addQuoted(char quote, StringBuilder word) throws SyntaxException {
    while (!atLineEnd()) {
      char next = take();
      if (next == quote) {
        return;
      }
      if (isScript && next == '\\' && quote == '"' && at(ESCAPABLE_IN_DOUBLE_QUOTES)) {
        addEscaped(word);
      } else {
        word.append(next);
      }
    }
    throw new SyntaxException(line, "A %c is never closed. Close it on its line.".formatted(quote));
  }

  private void addEscaped(StringBuilder word) throws SyntaxException {
    if (!hasMore()) {
      throw new SyntaxException(line, "Nothing follows the last backslash. Remove or double it.");
    }
    char next = take();
    if (next != '\n') {
      word.append(next);
    }
  }

  private boolean atBlank() {
    return at(" \t");
  }

  private boolean atLineEnd() {
    return !hasMore() || at("\n");
  }

  private boolean at(String characters) {
    return hasMore() && characters.indexOf(text.charAt(position)) >= 0;
  }

  private boolean hasMore() {
    return position < text.length();
  }

  private char take() {
    char next = text.charAt(position++);
    if (next == '\n') {
      line++;
    }
    return next;
  }
}
