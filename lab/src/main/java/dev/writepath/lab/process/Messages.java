package dev.writepath.lab.process;

import dev.writepath.event.Actor;
import dev.writepath.event.Call;
import dev.writepath.event.Step;
import dev.writepath.job.AttemptId;
import dev.writepath.job.SaveMode;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteRequest;
import dev.writepath.lab.verdict.Target;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Calls, settings and write requests as the texts that a {@link Line} carries. */
final class Messages {
  private static final String ABSENT = "";

  private Messages() {}

  static List<String> encode(Call call) {
    Actor actor = call.actor();
    AttemptId id = actor.attempt();
    Step within = call.within();
    List<String> texts = new ArrayList<>(List.of(actor.process(), actor.job()));
    texts.add(
        id == null
            ? ABSENT
            : id.stage() + " " + id.partition() + " " + id.number() + " " + id.taskId());
    texts.add(call.step().name());
    texts.add(within == null ? ABSENT : within.name());
    add(texts, call.arguments());
    return texts;
  }

  static Call call(Deque<String> texts) {
    Actor actor =
        new Actor(
            texts.remove(), texts.remove(), optional(texts).map(Messages::attempt).orElse(null));
    Step step = Step.valueOf(texts.remove());
    return new Call(actor, step, optional(texts).map(Step::valueOf).orElse(null), map(texts));
  }

  /** The parts of a request that a {@link Target} sets. */
  static List<String> encode(WriteRequest request) {
    List<String> texts = new ArrayList<>();
    add(texts, request.inputs());
    texts.add(request.inputFormat().orElse(ABSENT));
    texts.add(request.schema().orElse(ABSENT));
    texts.add(request.protocol().orElse(ABSENT));
    add(texts, request.inputOptions().asMap());
    add(texts, request.options().asMap());
    add(texts, request.settings().asMap());
    add(texts, request.partitionBy());
    texts.addAll(List.of(request.format(), request.mode().name(), request.output()));
    return texts;
  }

  static WriteRequest request(Deque<String> texts) {
    WriteRequest.Builder request = WriteRequest.from(list(texts));
    optional(texts).ifPresent(request::inputFormat);
    optional(texts).ifPresent(request::schema);
    optional(texts).ifPresent(request::protocol);
    map(texts).forEach(request::inputOption);
    map(texts).forEach(request::option);
    map(texts).forEach(request::conf);
    return request
        .partitionBy(list(texts))
        .format(texts.remove())
        .mode(SaveMode.valueOf(texts.remove()))
        .to(texts.remove());
  }

  static List<String> encode(Settings settings) {
    List<String> texts = new ArrayList<>();
    add(texts, settings.asMap());
    return texts;
  }

  static Settings settings(Deque<String> texts) {
    return Settings.of(map(texts));
  }

  private static void add(List<String> texts, Collection<String> items) {
    texts.add(Integer.toString(items.size()));
    texts.addAll(items);
  }

  private static void add(List<String> texts, Map<String, String> pairs) {
    add(texts, pairs.keySet());
    texts.addAll(pairs.values());
  }

  private static List<String> list(Deque<String> texts) {
    List<String> items = new ArrayList<>();
    for (int left = Integer.parseInt(texts.remove()); left > 0; left--) {
      items.add(texts.remove());
    }
    return items;
  }

  private static Map<String, String> map(Deque<String> texts) {
    Map<String, String> pairs = new TreeMap<>();
    list(texts).forEach(key -> pairs.put(key, texts.remove()));
    return Collections.unmodifiableMap(pairs);
  }

  private static Optional<String> optional(Deque<String> texts) {
    return Optional.of(texts.remove()).filter(text -> !text.equals(ABSENT));
  }

  private static AttemptId attempt(String text) {
    long[] parts = Stream.of(text.split(" ")).mapToLong(Long::parseLong).toArray();
    return new AttemptId((int) parts[0], (int) parts[1], (int) parts[2], parts[3]);
  }
}
