package dev.writepath.format.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.ScalarType;
import dev.writepath.data.Values;
import dev.writepath.format.value.notation.Notation;
import dev.writepath.format.value.notation.Spelling;
import dev.writepath.format.value.parse.ValueFormats;
import dev.writepath.format.value.parse.ValueParser;
import dev.writepath.job.Options;
import dev.writepath.job.Settings;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Surveys a column of strings, and parses it as a reader then would. */
final class Columns {
  private Columns() {}

  static ValueFormats formats(Options options) {
    return ValueFormats.of(options, Settings.NONE.with(Settings.TIME_ZONE.key(), "UTC"));
  }

  /** Surveys each part on its own, and merges the evidence in the order given. */
  static Finding survey(List<List<String>> parts, Optional<DataType> fixed, Options options) {
    return evidence(parts, fixed, options).conclude();
  }

  static ColumnEvidence evidence(
      List<List<String>> parts, Optional<DataType> fixed, Options options) {
    ColumnEvidence whole = new ColumnEvidence(fixed, formats(options), Notation.PLAIN, true);
    for (List<String> part : parts) {
      ColumnEvidence evidence = new ColumnEvidence(fixed, formats(options), Notation.PLAIN, true);
      BytesVector values = (BytesVector) ColumnVector.of(ScalarType.STRING);
      part.forEach(values::appendString);
      int[] bounds = new int[2 * part.size()];
      evidence.add(
          values.data(),
          bounds,
          BatchFields.gather(values, bounds),
          new Origin("in.csv", false, at -> at));
      ByteBuffer saved = ByteBuffer.allocate(evidence.savedBytes());
      evidence.save(saved);
      whole.merge(saved.flip());
    }
    return whole;
  }

  static List<@Nullable Object> parse(List<String> column, Finding finding, Options options) {
    ValueFormats formats =
        formats(options.with(Spelling.optionName("c"), finding.spelling().optionValue()))
            .forColumn("c");
    ValueParser parser = ValueParser.of(finding.type(), formats);
    ColumnVector vector = ColumnVector.of(finding.type());
    List<@Nullable Object> values = new ArrayList<>();
    for (String text : column) {
      if (text.isEmpty() || formats.nullWords().contains(text)) {
        vector.appendNull();
      } else {
        String value = finding.type() == ScalarType.STRING ? text : text.strip();
        assertThat(parser.append(value, vector)).as("'%s' fits %s", text, finding).isTrue();
      }
      values.add(Values.get(vector, values.size()));
    }
    return values;
  }
}
