package dev.writepath.driver.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.writepath.format.value.notation.Notation;
import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.WriteException;
import dev.writepath.store.AtomicFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A checkpoint's files: flat JSON objects, one per line. Each file is written once, and whole. */
final class CheckpointFiles {
  private static final JsonFactory JSON = new JsonFactory();
  private static final String NOTATION = "notation.";

  private final FileSystem fs;

  CheckpointFiles(FileSystem fs) {
    this.fs = fs;
  }

  Map<String, String> readObject(Path file) throws IOException {
    try (InputStream in = fs.open(file);
        JsonParser json = JSON.createParser(in)) {
      return next(json);
    } catch (JsonProcessingException e) {
      throw damaged(file, e);
    }
  }

  /** Returns false if the file exists. */
  boolean putObject(Path file, Map<String, ?> fields) throws IOException {
    return AtomicFiles.putIfAbsent(fs, file, out -> writeLine(out, fields));
  }

  BatchPlan readPlan(Path file) throws IOException {
    try (InputStream in = fs.open(file);
        JsonParser json = JSON.createParser(in)) {
      Map<String, String> head = next(json);
      List<SourceFile> files = new ArrayList<>();
      for (long left = number(head, "files"); left > 0; left--) {
        Map<String, String> line = next(json);
        files.add(
            new SourceFile(
                text(line, "path"),
                number(line, "size"),
                number(line, "modificationTime"),
                line.getOrDefault("id", ""),
                line.getOrDefault("stamp", ""),
                line.getOrDefault("checksum", ""),
                Boolean.parseBoolean(line.get("renamed"))));
      }
      return new BatchPlan(
          number(head, "batch"),
          text(head, "schema"),
          text(head, "declaredSchema"),
          notations(head),
          files);
    } catch (JsonProcessingException | IllegalArgumentException e) {
      throw damaged(file, e);
    }
  }

  /** Returns false if the file exists. */
  boolean putPlan(Path file, BatchPlan plan) throws IOException {
    return AtomicFiles.putIfAbsent(fs, file, out -> writePlan(out, plan));
  }

  static WriteException damaged(Path file, @Nullable Exception cause) {
    return Condition.INVALID_CHECKPOINT.error(
        cause,
        "The checkpoint's file %s is damaged or missing. Restore it, or start again with a new"
            + " checkpoint and a new output.",
        Locations.show(file));
  }

  private static void writePlan(OutputStream out, BatchPlan plan) throws IOException {
    Map<String, Object> head = new HashMap<>();
    head.put("batch", plan.batchId());
    head.put("schema", plan.schema());
    head.put("declaredSchema", plan.declaredSchema());
    head.put("files", plan.files().size());
    plan.notations().forEach((column, notation) -> head.put(NOTATION + column, notation.name()));
    writeLine(out, head);
    for (SourceFile file : plan.files()) {
      writeLine(
          out,
          Map.of(
              "path", file.path(),
              "size", file.size(),
              "modificationTime", file.modificationTime(),
              "id", file.id(),
              "stamp", file.stamp(),
              "checksum", file.checksum(),
              "renamed", file.isRenamed()));
    }
  }

  private static Map<String, Notation> notations(Map<String, String> head) {
    Map<String, Notation> notations = new HashMap<>();
    head.forEach(
        (name, value) -> {
          if (name.startsWith(NOTATION)) {
            notations.put(name.substring(NOTATION.length()), Notation.valueOf(value));
          }
        });
    return notations;
  }

  private static void writeLine(OutputStream out, Map<String, ?> fields) throws IOException {
    StringWriter line = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(line)) {
      json.writeStartObject();
      for (Map.Entry<String, ?> field : new TreeMap<>(fields).entrySet()) {
        json.writeObjectField(field.getKey(), field.getValue());
      }
      json.writeEndObject();
    }
    out.write((line + "\n").getBytes(UTF_8));
  }

  private static Map<String, String> next(JsonParser json) throws IOException {
    Map<String, String> fields = new HashMap<>();
    if (json.nextToken() == JsonToken.START_OBJECT) {
      while (json.nextToken() == JsonToken.FIELD_NAME) {
        json.nextToken();
        fields.put(json.currentName(), json.getText());
        json.skipChildren();
      }
    }
    return fields;
  }

  private static long number(Map<String, String> fields, String name) {
    return Long.parseLong(text(fields, name));
  }

  private static String text(Map<String, String> fields, String name) {
    String value = fields.get(name);
    if (value == null) {
      throw new IllegalArgumentException("A line lacks the field " + name);
    }
    return value;
  }
}
