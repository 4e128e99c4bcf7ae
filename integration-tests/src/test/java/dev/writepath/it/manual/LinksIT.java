package dev.writepath.it.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.it.support.Page;
import dev.writepath.it.support.Writepath;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** Whatever points into the manual, or out of it into the project, finds its target. */
class LinksIT {
  private static final Path ROOT = Writepath.CHECKOUT.normalize();
  private static final String LINK = "]\\((?!https?:)([^)]+)\\)";

  private final List<Page> pages = Sources.endingIn(".md");

  @Test
  void eachLinkFindsItsFileAndHeading() {
    assertThat(pages)
        .isNotEmpty()
        .allSatisfy(
            page ->
                assertThat(page.withoutBlocks().find(LINK))
                    .as("the links of %s", page.file())
                    .allMatch(link -> exists(page, link)));
  }

  @Test
  void eachPageThatAFileNamesExists() {
    List<String> named =
        Sources.endingIn(".md .java .proto .xml .properties .json .js .html .sh /writepath /run")
            .stream()
            .flatMap(file -> file.find("(?<![\\w/])(docs/[\\w/-]+\\.md(?:#[\\w-]+)?)").stream())
            .toList();
    Page readme = Page.of("README.md");

    assertThat(named).isNotEmpty().allMatch(path -> exists(readme, path));
  }

  @Test
  void theIndexListsEachPage() {
    Page index = Page.of("docs/README.md");
    List<Path> listed = index.find(LINK).stream().map(link -> target(index, link)).toList();

    assertThat(pages.stream().map(Page::file))
        .filteredOn(file -> file.startsWith(ROOT.resolve("docs")) && !file.equals(index.file()))
        .isNotEmpty()
        .isSubsetOf(listed);
  }

  private static boolean exists(Page from, String link) {
    Path file = target(from, link);
    int hash = link.indexOf('#');
    return Files.exists(file)
        && (hash < 0 || anchors(Page.of(file)).contains(link.substring(hash + 1)));
  }

  private static Path target(Page from, String link) {
    String path = link.replaceFirst("#.*", "");
    if (path.isEmpty()) {
      return from.file();
    }
    // The package has its README at the top, beside the manual.
    boolean packaged = from.file().endsWith("assembly/README.md");
    return (packaged ? ROOT.resolve(path) : from.file().resolveSibling(path)).normalize();
  }

  private static List<String> anchors(Page page) {
    return page.withoutBlocks().find("(?m)^#+ (.*)").stream()
        .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }
}
