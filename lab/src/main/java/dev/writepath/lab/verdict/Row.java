package dev.writepath.lab.verdict;

/** A row of a workload, with the columns {@code id} and {@code p}. Outputs are partitioned by p. */
public record Row(long id, int partition) {}
