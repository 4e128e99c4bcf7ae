package dev.writepath.format.orc;

import dev.writepath.data.StructType;
import dev.writepath.format.FileFormat;
import dev.writepath.format.FormatContext;
import dev.writepath.format.OutputWriterFactory;
import java.util.Set;

/** The format {@code orc}. */
public final class OrcFileFormat implements FileFormat {
  @Override
  public OutputWriterFactory prepareWrite(StructType schema, FormatContext context) {
    return new OrcOutputWriterFactory(schema, context);
  }

  @Override
  public Set<String> optionNames() {
    return OrcOptions.names();
  }
}
