package dev.writepath.driver.input;

import dev.writepath.format.Inspection;
import dev.writepath.format.PreferredTypes;
import dev.writepath.format.TypeSurvey;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import dev.writepath.proto.SurveySpec;
import java.io.IOException;
import java.util.List;

/**
 * Types that a job takes from a few rows, and writes with. Its tasks survey every row on the way,
 * and it may commit only if that survey comes to the same conclusion. Used by one thread.
 */
public final class SampledTypes {
  /** The whole input has other types than its sample, so the job must start again. */
  public static final class MismatchException extends WriteException {
    private static final long serialVersionUID = 1L;

    public MismatchException() {
      super(Condition.UNABLE_TO_INFER_SCHEMA, "The types of a sample do not hold for this write.");
    }
  }

  private final SurveySpec spec;
  private final TypeSurvey whole;
  private final Inspection inspected;
  private final PreferredTypes preferred;
  private final Inspection assumed;

  /**
   * @param whole has no evidence yet
   * @param assumed what the sample made of {@code inspected}
   */
  SampledTypes(
      SurveySpec spec,
      TypeSurvey whole,
      Inspection inspected,
      PreferredTypes preferred,
      Inspection assumed) {
    this.spec = spec;
    this.whole = whole;
    this.inspected = inspected;
    this.preferred = preferred;
    this.assumed = assumed;
  }

  SurveySpec spec() {
    return spec;
  }

  /** Takes the evidence of one task. */
  public void add(byte[] saved) {
    whole.merge(saved);
  }

  /**
   * Checks the types once every task's evidence is in.
   *
   * @return the survey's warnings
   * @throws MismatchException if any row would have been read otherwise
   */
  public List<String> check() throws IOException {
    Inspection found = whole.conclude(inspected, preferred);
    if (!found.schema().equals(assumed.schema())
        || !found.untyped().equals(assumed.untyped())
        || !found.files().equals(assumed.files())) {
      throw new MismatchException();
    }
    return found.warnings();
  }
}
