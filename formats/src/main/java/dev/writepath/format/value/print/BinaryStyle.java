package dev.writepath.format.value.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnVector;
import dev.writepath.format.value.TextBuffer;
import dev.writepath.format.value.ValuePrinter;
import dev.writepath.job.Setting;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;

/** The ways to show bytes as text, under the names of {@code spark.sql.binaryOutputStyle}. */
public enum BinaryStyle implements ValuePrinter {
  UTF8,
  BASIC,
  BASE64,
  HEX,
  HEX_DISCRETE;

  public static final Setting<BinaryStyle> SETTING =
      new Setting<>("spark.sql.binaryOutputStyle", HEX_DISCRETE.name(), BinaryStyle::parse);

  private static final HexFormat DIGITS = HexFormat.of().withUpperCase();
  private static final HexFormat SPACED_DIGITS = DIGITS.withDelimiter(" ");

  @Override
  public void print(ColumnVector vector, int row, TextBuffer out) {
    byte[] value = ((BytesVector) vector).getBytes(row);
    out.writeText(
        switch (this) {
          case UTF8 -> new String(value, UTF_8);
          case BASIC -> Arrays.toString(value);
          case BASE64 -> Base64.getEncoder().withoutPadding().encodeToString(value);
          case HEX -> DIGITS.formatHex(value);
          case HEX_DISCRETE -> "[" + SPACED_DIGITS.formatHex(value) + "]";
        });
  }

  private static BinaryStyle parse(String text) {
    return Setting.choice("", HEX_DISCRETE).parser().apply(text.replace("-", ""));
  }
}
