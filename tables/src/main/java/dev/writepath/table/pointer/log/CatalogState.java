package dev.writepath.table.pointer.log;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.writepath.table.pointer.Swap;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;

/**
 * One file of the log.
 *
 * @param id tells a writer its own file from a rival's with the same pointers
 * @param tables each table's metadata file, by its name
 */
record CatalogState(long number, String id, Map<String, String> tables) {
  static final CatalogState EMPTY = new CatalogState(0, "", Map.of());

  private static final int VERSION = 1;
  private static final ObjectMapper JSON = new ObjectMapper();

  boolean allows(List<Swap> swaps) {
    return swaps.stream()
        .allMatch(swap -> Objects.equals(tables.get(swap.table().toString()), swap.expected()));
  }

  CatalogState after(List<Swap> swaps) {
    Map<String, String> next = new TreeMap<>(tables);
    for (Swap swap : swaps) {
      if (swap.next() != null) {
        next.put(swap.table().toString(), swap.next());
      }
    }
    return new CatalogState(number + 1, UUID.randomUUID().toString(), next);
  }

  byte[] toBytes() throws IOException {
    ObjectNode root = JSON.createObjectNode().put("version", VERSION).put("id", id);
    tables.forEach(root.putObject("tables")::put);
    return JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(root);
  }

  /** Reads the file that has {@code number}, and that a message calls {@code name}. */
  static CatalogState parse(long number, String name, byte[] bytes) throws IOException {
    JsonNode root;
    try {
      root = JSON.readTree(bytes);
    } catch (JsonProcessingException e) {
      throw damaged(name);
    }
    if (root.path("version").asInt() > VERSION) {
      throw new IOException(
          "%s has version %s, and needs a newer writepath".formatted(name, root.get("version")));
    }
    if (root.path("version").asInt() != VERSION || !root.path("tables").isObject()) {
      throw damaged(name);
    }
    Map<String, String> tables = new TreeMap<>();
    for (Map.Entry<String, JsonNode> table : root.path("tables").properties()) {
      if (!table.getValue().isTextual()) {
        throw damaged(name);
      }
      tables.put(table.getKey(), table.getValue().asText());
    }
    return new CatalogState(number, root.path("id").asText(), tables);
  }

  private static IOException damaged(String name) {
    return new IOException(name + " is damaged, and has to be restored from a copy");
  }
}
