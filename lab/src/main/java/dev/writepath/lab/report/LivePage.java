package dev.writepath.lab.report;

import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/** The sources of a standing cluster's page, which asks its server for {@code state} as it goes. */
public final class LivePage {
  private static final Set<String> ASSETS =
      Set.of("base.css", "live.css", "dom.js", "theme.js", "live-views.js", "live.js");
  private static final String IMPORTS =
      """
      {"imports": {"dom": "./dom.js", "theme": "./theme.js", "live-views": "./live-views.js"}}""";
  private static final String POLICY =
      "default-src 'none'; script-src 'self' '%s'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'";

  private LivePage() {}

  public static ServedPage page() throws IOException {
    String imports = "<script type=\"importmap\">" + IMPORTS + "</script>\n";
    return new ServedPage(
        ReportPage.source("live.html").replace("</head>", imports + "</head>"),
        POLICY.formatted(ReportPage.digest(IMPORTS)));
  }

  /** The script or style sheet that the page asks for by this name. */
  public static Optional<String> asset(String name) throws IOException {
    return ASSETS.contains(name) ? Optional.of(ReportPage.source(name)) : Optional.empty();
  }
}
