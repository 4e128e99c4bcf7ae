package dev.writepath.cli.flag;

import dev.writepath.job.Condition;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code HOST:PORT} from the command line. An IPv6 address goes in brackets. */
public record Address(String host, int port) {
  private static final Pattern FORM =
      Pattern.compile("(?:\\[([^\\]]+)]|([^:/\\s\\[]+)):(\\d{1,5})");
  private static final int LAST_PORT = 65535;

  public static Address parse(String flag, String text, int firstPort) {
    Matcher parts = FORM.matcher(text);
    int port = parts.matches() ? Integer.parseInt(parts.group(3)) : -1;
    if (port < firstPort || port > LAST_PORT) {
      throw Condition.INVALID_ARGUMENT.error(
          "%s cannot be '%s': it takes HOST:PORT, such as localhost:7077.", flag, text);
    }
    return new Address(parts.group(1) == null ? parts.group(2) : parts.group(1), port);
  }
}
