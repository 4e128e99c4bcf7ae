package dev.writepath.driver.catalog;

/** A table as one catalog sees it. */
public interface Table {
  Identifier identifier();
}
