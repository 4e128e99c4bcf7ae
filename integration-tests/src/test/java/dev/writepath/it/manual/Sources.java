package dev.writepath.it.manual;

import dev.writepath.it.support.Page;
import dev.writepath.it.support.Writepath;
import java.io.File;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The files of the checkout, without what a build or a tool has put there. */
final class Sources {
  private static final Set<String> GENERATED = Set.of("target", "node_modules", ".git", ".idea");

  private Sources() {}

  /** The text of each file whose path has one of these endings, which spaces separate. */
  static List<Page> endingIn(String endings) {
    List<String> wanted = List.of(endings.split(" "));
    return filesUnder(Writepath.CHECKOUT.toAbsolutePath().toFile())
        .filter(file -> wanted.stream().anyMatch(file.getPath()::endsWith))
        .map(Page::of)
        .toList();
  }

  private static Stream<File> filesUnder(File file) {
    File[] children = file.listFiles(child -> !GENERATED.contains(child.getName()));
    return children == null ? Stream.of(file) : Stream.of(children).flatMap(Sources::filesUnder);
  }
}
