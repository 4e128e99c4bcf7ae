package dev.writepath.driver.catalog;

/** A read of one state of a table. */
public interface Scan {
  Identifier table();
}
