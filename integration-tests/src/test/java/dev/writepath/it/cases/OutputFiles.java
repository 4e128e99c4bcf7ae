package dev.writepath.it.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.writepath.it.support.Trees;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.util.ReflectionUtils;

/** An output folder in the terms of {@code expected.json}, read with the formats' own libraries. */
final class OutputFiles {
  static final ObjectMapper JSON = new ObjectMapper();
  static final Configuration HADOOP = new Configuration();

  private static final Pattern RANDOM_UUID =
      Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

  static {
    // Hadoop's default list names Avro, which is not on the class path.
    HADOOP.set("io.serializations", "org.apache.hadoop.io.serializer.WritableSerialization");
  }

  private final Path out;
  private final Map<String, String> uuidNames = new HashMap<>();

  OutputFiles(Path out) {
    this.out = out;
  }

  /** Names the UUIDs that are new after this step. */
  void noteStep(int number) throws IOException {
    RANDOM_UUID
        .matcher(Trees.list(out).toString())
        .results()
        .forEach(match -> uuidNames.putIfAbsent(match.group(), "UUID" + number));
  }

  Map<String, Path> byName() throws IOException {
    return Trees.list(out).stream()
        .filter(path -> !path.endsWith("/"))
        .collect(
            Collectors.toMap(
                path -> RANDOM_UUID.matcher(path).replaceAll(match -> uuidNames.get(match.group())),
                out::resolve));
  }

  List<String> emptyFolders() throws IOException {
    return Trees.list(out).stream()
        .filter(path -> path.endsWith("/") && out.resolve(path).toFile().list().length == 0)
        .map(path -> path.substring(0, path.length() - 1))
        .toList();
  }

  /** The facts that {@code expected} records about a file of its kind and format. */
  static ObjectNode describe(Path file, JsonNode expected) throws IOException {
    ObjectNode facts = JSON.createObjectNode();
    switch (expected.has("format")
        ? expected.get("format").asText()
        : expected.get("kind").asText()) {
      case "marker" -> facts.put("empty", Files.size(file) == 0);
      case "before" -> facts.put("text", Files.readString(file));
      case "parquet" -> ParquetFacts.describe(file, facts);
      case "orc" -> OrcFacts.describe(file, facts);
      case "sequence" -> describeSequence(file, facts);
      default -> describeText(file, facts);
    }
    return facts;
  }

  static org.apache.hadoop.fs.Path hadoopPath(Path file) {
    return new org.apache.hadoop.fs.Path(file.toUri());
  }

  private static void describeText(Path file, ObjectNode facts) throws IOException {
    CompressionCodec codec = new CompressionCodecFactory(HADOOP).getCodec(hadoopPath(file));
    try (InputStream raw = Files.newInputStream(file);
        InputStream plain = codec == null ? raw : codec.createInputStream(raw)) {
      facts.put("codec", name(codec)).put("text", new String(plain.readAllBytes(), UTF_8));
    }
  }

  private static void describeSequence(Path file, ObjectNode facts) throws IOException {
    try (SequenceFile.Reader reader =
        new SequenceFile.Reader(HADOOP, SequenceFile.Reader.file(hadoopPath(file)))) {
      facts.put("codec", name(reader.getCompressionCodec()));
      facts.put("compressionType", reader.getCompressionType().name());
      facts.put("keyClass", reader.getKeyClassName()).put("valueClass", reader.getValueClassName());
      Writable key = (Writable) ReflectionUtils.newInstance(reader.getKeyClass(), HADOOP);
      Writable value = (Writable) ReflectionUtils.newInstance(reader.getValueClass(), HADOOP);
      ArrayNode rows = facts.putArray("rows");
      while (reader.next(key, value)) {
        rows.addArray().add(key.toString()).add(value.toString());
      }
    }
  }

  private static String name(CompressionCodec codec) {
    return codec == null ? "none" : codec.getClass().getSimpleName();
  }
}
