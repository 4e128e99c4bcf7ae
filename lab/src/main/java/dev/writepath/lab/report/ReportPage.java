package dev.writepath.lab.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.google.common.hash.Hashing;
import dev.writepath.job.Secrets;
import dev.writepath.lab.trace.Root;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;

/**
 * Puts a report and the page's sources, which {@code files.txt} lists, into one HTML file.
 *
 * <p>The scripts are modules that import each other by bare name, from an import map of {@code
 * data:} URLs. The page's own policy forbids every request to a network.
 */
public final class ReportPage {
  private static final String POLICY =
      "default-src 'none'; script-src data: '%s'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

  /** Paths repeat so much that a larger report shrinks some twentyfold. */
  private static final int LARGEST_PLAIN_DATA = 1 << 20;

  private static final String START = "import \"main\";";
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL)
          .registerModule(
              new SimpleModule()
                  .addSerializer(String.class, new WithoutSecrets())
                  .addSerializer(Duration.class, new InSeconds()));

  private ReportPage() {}

  /** The page's data, with secrets masked. */
  public static String json(Report report) throws IOException {
    return JSON.writeValueAsString(report);
  }

  public static String html(Report report) throws IOException {
    return page(report).html();
  }

  /** The page, with the policy that it also holds, for a server to send as a header. */
  public static ServedPage page(Report report) throws IOException {
    StringBuilder styles = new StringBuilder();
    Map<String, String> modules = new LinkedHashMap<>();
    for (String file : source("files.txt").lines().map(String::strip).toList()) {
      if (file.endsWith(".css")) {
        styles.append(source(file));
      } else if (file.endsWith(".js")) {
        modules.put(Root.name(file).replaceFirst("\\.js$", ""), dataUrl(source(file)));
      }
    }
    String imports = new ObjectMapper().writeValueAsString(Map.of("imports", modules));
    String policy = POLICY.formatted(digest(imports));
    String head =
        "<meta http-equiv=\"Content-Security-Policy\" content=\"%s\" />\n<style>\n%s</style>\n<script type=\"importmap\">%s</script>\n"
            .formatted(policy, styles, imports);
    String html =
        source("page.html")
            .replace("</body>", body(json(report)) + "</body>")
            .replace("</head>", head + "</head>");
    return new ServedPage(html, policy);
  }

  /** Replaces {@code file} in one step, so that a failure leaves an earlier page whole. */
  public static void write(Report report, Path file) throws IOException {
    byte[] page = html(report).getBytes(UTF_8);
    Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    Files.createDirectories(target.getParent());
    Path draft = target.resolveSibling("." + UUID.randomUUID() + ".tmp");
    try {
      Files.write(draft, page);
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  static String source(String name) throws IOException {
    try (InputStream in = ReportPage.class.getResourceAsStream(name)) {
      if (in == null) {
        throw new FileNotFoundException("The build lacks the page's " + name);
      }
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static String body(String json) throws IOException {
    boolean packs = json.length() > LARGEST_PLAIN_DATA;
    // In JSON a '<' stands only within a string, where it could end the script element.
    return "<script type=\"application/%s\" id=\"data\">%s</script>\n<script type=\"module\" src=\"%s\"></script>\n"
        .formatted(
            packs ? "gzip" : "json",
            packs ? pack(json) : json.replace("<", "\\u003c"),
            dataUrl(packs ? source("unpack.js") : START));
  }

  private static String pack(String json) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(json.getBytes(UTF_8));
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }

  private static String dataUrl(String script) {
    return "data:text/javascript;charset=utf-8;base64,"
        + Base64.getEncoder().encodeToString(script.getBytes(UTF_8));
  }

  static String digest(String script) {
    byte[] hash = Hashing.sha256().hashString(script, UTF_8).asBytes();
    return "sha256-" + Base64.getEncoder().encodeToString(hash);
  }

  private static final class WithoutSecrets extends JsonSerializer<String> {
    @Override
    public void serialize(String text, JsonGenerator json, SerializerProvider provider)
        throws IOException {
      json.writeString(Secrets.redact(text));
    }
  }

  private static final class InSeconds extends JsonSerializer<Duration> {
    @Override
    public void serialize(Duration time, JsonGenerator json, SerializerProvider provider)
        throws IOException {
      json.writeNumber(BigDecimal.valueOf(time.toMillis(), 3));
    }
  }
}
