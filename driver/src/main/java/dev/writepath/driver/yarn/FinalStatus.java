package dev.writepath.driver.yarn;

import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;

/** What YARN is told of how an application ended. */
record FinalStatus(FinalApplicationStatus status, String diagnostics) {}
