package dev.writepath.format.infer;

import dev.writepath.data.DataType;
import dev.writepath.format.value.notation.Notation;
import dev.writepath.format.value.notation.Respeller;
import dev.writepath.format.value.parse.ValueFormats;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One way to read a column: a notation, and the evidence of the values when read in it. */
final class Reading {
  static final int SAVED_BYTES = Long.BYTES + 1;

  private final Notation notation;
  private final TypeEvidence evidence;
  private final @Nullable Respeller respeller;
  private int signs;

  private Reading(Notation notation, TypeEvidence evidence, ValueFormats formats) {
    this.notation = notation;
    this.evidence = evidence;
    respeller = notation == Notation.PLAIN ? null : notation.respeller(formats.nonFinite());
  }

  /** The ways to read values of the family of {@code type}, the plain one first. */
  static List<Reading> of(DataType type, ValueFormats formats) {
    List<Reading> readings = new ArrayList<>();
    for (Notation notation : Notation.values()) {
      if (notation == Notation.PLAIN || notation.spells(type)) {
        TypeEvidence evidence =
            switch (type.kind()) {
              case BOOLEAN -> new BooleanEvidence(formats);
              case DATE, TIMESTAMP, TIMESTAMP_NTZ ->
                  notation == Notation.PLAIN ? new TimeEvidence(formats) : new TimeEvidence();
              default -> new NumberEvidence(formats, /* mayBeCodes= */ true);
            };
        readings.add(new Reading(notation, evidence, formats));
      }
    }
    return readings;
  }

  Notation notation() {
    return notation;
  }

  TypeEvidence evidence() {
    return evidence;
  }

  boolean isCertain() {
    return respeller == null || respeller.isCertain(signs);
  }

  /** Makes a notation of numbers uncertain until some value proves it. */
  void demandProof() {
    signs |= Respeller.NEEDS_PROOF;
  }

  /** Returns false if the value cannot be read this way. */
  boolean add(byte[] text, int from, int to) {
    if (respeller == null) {
      return evidence.add(text, from, to);
    }
    int shown = respeller.respell(text, from, to);
    if (shown == Respeller.FOREIGN) {
      evidence.merge(TypeEvidence.RULED_OUT);
      return false;
    }
    signs |= shown;
    return evidence.add(respeller.plain().bytes(), 0, respeller.plain().size());
  }

  void addAll(byte[] text, int[] bounds, int count) {
    if (respeller == null) {
      evidence.addAll(text, bounds, count);
      return;
    }
    for (int i = 0; i < count && !evidence.isRuledOut(); i++) {
      add(text, bounds[2 * i], bounds[2 * i + 1]);
    }
  }

  /**
   * Adds the evidence of plain numbers if they read the same this way, and says whether they do.
   */
  boolean adopt(NumberEvidence plain) {
    boolean isSame =
        switch (notation) {
          case PLAIN -> evidence instanceof NumberEvidence;
          case GROUPED -> !plain.isRuledOut();
          case DECIMAL_COMMA -> plain.isAllWhole();
          default -> false;
        };
    if (isSame) {
      evidence.merge(plain.save());
    }
    return isSame;
  }

  void save(ByteBuffer target) {
    target.putLong(evidence.save()).put((byte) signs);
  }

  void merge(ByteBuffer saved) {
    evidence.merge(saved.getLong());
    signs |= saved.get();
  }
}
