package dev.writepath.driver.cluster;

/** An executor that has registered. Ids count from 1 and are never reused. */
public record ExecutorInfo(String id, long pid) {}
