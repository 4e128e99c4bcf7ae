package dev.writepath.format.json;

import dev.writepath.format.FileSplit;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/**
 * Where a key was seen. Sightings sort as the input does, however it is split.
 *
 * @param file the position of its file in the input
 * @param splitStart where in the file its split begins
 * @param sequence rises as a split is read
 */
record Sighting(int file, long splitStart, long sequence) implements Comparable<Sighting> {
  static final Sighting NEVER = new Sighting(Integer.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE);

  private static final Setting<Integer> FILE_NUMBER =
      Setting.integer("writepath.json.fileNumber", 0, 0);

  private static final Comparator<Sighting> ORDER =
      Comparator.comparingInt(Sighting::file)
          .thenComparingLong(Sighting::splitStart)
          .thenComparingLong(Sighting::sequence);

  /** A whole file that carries its position in the input to whoever surveys it. */
  static FileSplit numbered(FileSplit file, int position) {
    Options options = file.options().with(FILE_NUMBER.key(), Integer.toString(position));
    return new FileSplit(file.path(), file.fileLength(), file.start(), file.length(), options);
  }

  /** A whole file without that position, which only a survey needs. */
  static Options unnumbered(Options options) {
    Map<String, String> others = new HashMap<>(options.asMap());
    others.remove(FILE_NUMBER.key());
    return Options.of(others);
  }

  static Sighting startOf(FileSplit split) {
    return new Sighting(split.options().get(FILE_NUMBER), split.start(), 0);
  }

  static Sighting readFrom(DataInput in) throws IOException {
    return new Sighting(in.readInt(), in.readLong(), in.readLong());
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeInt(file);
    out.writeLong(splitStart);
    out.writeLong(sequence);
  }

  Sighting next() {
    return new Sighting(file, splitStart, sequence + 1);
  }

  boolean isInEarlierSplitThan(Sighting other) {
    return file < other.file || (file == other.file && splitStart < other.splitStart);
  }

  @Override
  public int compareTo(Sighting other) {
    return ORDER.compare(this, other);
  }
}
