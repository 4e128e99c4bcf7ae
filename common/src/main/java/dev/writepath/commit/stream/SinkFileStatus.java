package dev.writepath.commit.stream;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.Serializable;
import java.io.StringWriter;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** One line of the log: a file that a batch added, or, in logs of Spark 2, deleted. */
record SinkFileStatus(
    URI path, long size, long modificationTime, int blockReplication, long blockSize, String action)
    implements Serializable {
  private static final JsonFactory JSON = new JsonFactory();
  private static final String ADD = "add";

  static SinkFileStatus of(FileStatus file) {
    return new SinkFileStatus(
        withAuthority(file.getPath()).toUri(),
        file.getLen(),
        file.getModificationTime(),
        file.getReplication(),
        file.getBlockSize(),
        ADD);
  }

  static SinkFileStatus parse(String line) throws IOException {
    Map<String, String> fields = new HashMap<>();
    try (JsonParser json = JSON.createParser(line)) {
      json.nextToken();
      while (json.nextToken() == JsonToken.FIELD_NAME) {
        json.nextToken();
        fields.put(json.currentName(), json.getText());
        json.skipChildren();
      }
      if (!fields.containsKey("path")) {
        throw new JsonParseException(json, "An entry has no path");
      }
    }
    return new SinkFileStatus(
        URI.create(fields.get("path")),
        Long.parseLong(fields.get("size")),
        Long.parseLong(fields.getOrDefault("modificationTime", "0")),
        Integer.parseInt(fields.getOrDefault("blockReplication", "1")),
        Long.parseLong(fields.getOrDefault("blockSize", "0")),
        fields.getOrDefault("action", ADD));
  }

  String toJson() throws IOException {
    StringWriter line = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(line)) {
      json.writeStartObject();
      json.writeStringField("path", path.toString());
      json.writeNumberField("size", size);
      json.writeBooleanField("isDir", false);
      json.writeNumberField("modificationTime", modificationTime);
      json.writeNumberField("blockReplication", blockReplication);
      json.writeNumberField("blockSize", blockSize);
      json.writeStringField("action", action);
      json.writeEndObject();
    }
    return line.toString();
  }

  boolean isAdded() {
    return action.equals(ADD);
  }

  Path file() {
    return new Path(path);
  }

  FileStatus at(Path location) {
    return new FileStatus(size, false, blockReplication, blockSize, modificationTime, location);
  }

  /** Spark's logs spell a local file {@code file:///a}, where Hadoop may say {@code file:/a}. */
  private static Path withAuthority(Path file) {
    URI uri = file.toUri();
    return uri.getAuthority() == null ? new Path(uri.getScheme(), "", uri.getPath()) : file;
  }
}
