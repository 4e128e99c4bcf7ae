package dev.writepath.driver.stream;

import java.util.List;

/**
 * What a batch reads.
 *
 * @param schema the columns that it is read with, as DDL
 * @param declaredSchema the user's own DDL that those came from, or empty text
 */
record BatchPlan(long batchId, String schema, String declaredSchema, List<SourceFile> files) {}
