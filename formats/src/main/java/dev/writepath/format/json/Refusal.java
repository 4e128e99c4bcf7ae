package dev.writepath.format.json;

import java.io.IOException;

/** Why the text of a row cannot become one. */
class Refusal extends IOException {
  private static final long serialVersionUID = 1L;

  /**
   * @param problem the cause and the remedy, to follow a colon
   */
  Refusal(String problem) {
    super(problem);
  }
}
