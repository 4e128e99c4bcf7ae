package dev.writepath.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.Optional;

/** What a value must be like to name a partition's folder, for readers and writers alike. */
public final class FolderNames {
  /** The limit of HDFS and of the common local file systems. */
  public static final int LONGEST_BYTES = 255;

  /** The length of an escape, and of the character that replaces a byte that is not UTF-8. */
  public static final int MOST_BYTES_PER_BYTE = 3;

  private static final String ESCAPED_SYMBOLS = "\"#%'*/:=?[\\]^{\u007f";
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private FolderNames() {}

  public static String name(String column, String value) {
    return escape(column) + "=" + escape(value);
  }

  /** Why no folder can have that {@link #name}, if none can. */
  public static Optional<String> problem(String column, String value) {
    if (value.indexOf('\0') >= 0) {
      return Optional.of("no folder's name can hold a NUL character");
    }
    int bytes = name(column, value).getBytes(UTF_8).length;
    return bytes <= LONGEST_BYTES
        ? Optional.empty()
        : Optional.of(
            "its folder's name would take " + bytes + " bytes, and the limit is " + LONGEST_BYTES);
  }

  public static String escape(String text) {
    StringBuilder escaped = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || ESCAPED_SYMBOLS.indexOf(c) >= 0) {
        escaped.append('%').append(HEX.toHexDigits((byte) c));
      } else {
        escaped.append(c);
      }
    }
    return escaped.toString();
  }
}
