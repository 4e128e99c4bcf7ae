package dev.writepath.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/**
 * The orders in one format and shape.
 *
 * @param path a file, or a folder of them
 * @param format {@code csv}, {@code json} or {@code parquet}
 */
record Dataset(Path path, String format, boolean isNested) {
  /** A struct, and an array of structs, for each of the first three fifths of the orders. */
  private static final String NESTED =
      """
      SELECT id, struct_pack(customer, region, rush) AS who,
        [struct_pack(status, quantity, weight),
         struct_pack(status := region, quantity := customer, weight := weight / 2)] AS items,
        note
      FROM %s LIMIT %d""";

  static Dataset of(Orders orders) {
    return new Dataset(orders.folder(), "csv", false);
  }

  /** Has DuckDB save the orders as one file, unless it has already. */
  static Dataset derive(Orders orders, Path folder, String format, boolean isNested)
      throws SQLException {
    Path file =
        folder.resolve(
            (isNested ? "nested." : "flat.") + (format.equals("json") ? "jsonl" : format));
    if (!Files.exists(file)) {
      String source = DuckDb.read(of(orders), false);
      String rows = isNested ? NESTED.formatted(source, orders.rows() * 3 / 5) : "FROM " + source;
      DuckDb.execute("COPY (%s) TO %s".formatted(rows, DuckDb.quote(file)));
    }
    return new Dataset(file, format, isNested);
  }
}
