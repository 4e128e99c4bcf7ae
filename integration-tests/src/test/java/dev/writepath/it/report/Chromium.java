package dev.writepath.it.report;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.support.TypeBasedParameterResolver;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Gives all tests one headless {@link Browser}, or skips them on a machine that has none. */
final class Chromium extends TypeBasedParameterResolver<Browser> implements ExecutionCondition {
  private static final Optional<File> BROWSER =
      find("WRITEPATH_TEST_CHROMIUM", "chromium", "chromium-browser", "google-chrome");
  private static final Optional<File> DRIVER = find("WRITEPATH_TEST_CHROMEDRIVER", "chromedriver");

  /** Warns that no typed DevTools client is on the class path. The tests need none. */
  private static final Logger DEVTOOLS = Logger.getLogger("org.openqa.selenium.devtools");

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    if (BROWSER.isPresent() && DRIVER.isPresent()) {
      return ConditionEvaluationResult.enabled("Chromium is installed");
    }
    String reason =
        context.getDisplayName()
            + " is skipped: it needs chromium and chromedriver on PATH, or named by"
            + " WRITEPATH_TEST_CHROMIUM and WRITEPATH_TEST_CHROMEDRIVER.";
    // Maven counts skipped tests, but does not say why they were.
    System.err.println(reason);
    return ConditionEvaluationResult.disabled(reason);
  }

  @Override
  public Browser resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return context
        .getRoot()
        .getStore(Namespace.GLOBAL)
        .computeIfAbsent(Browser.class, type -> start(), Browser.class);
  }

  private static Browser start() {
    DEVTOOLS.setLevel(Level.SEVERE);
    ChromeOptions options = new ChromeOptions().setBinary(BROWSER.orElseThrow());
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--disable-dev-shm-usage",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (new UnixSystem().getUid() == 0) {
      options.addArguments("--no-sandbox"); // Chromium does not start as root with its sandbox.
    }
    options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL", "performance", "ALL"));
    // Given no driver, Selenium would run its manager, which downloads one and reports usage.
    ChromeDriverService service =
        new ChromeDriverService.Builder().usingDriverExecutable(DRIVER.orElseThrow()).build();
    return new Browser(new ChromeDriver(service, options));
  }

  private static Optional<File> find(String setting, String... usualNames) {
    String given = System.getenv(setting);
    String path = System.getenv().getOrDefault("PATH", "");
    return (given == null ? Stream.of(usualNames) : Stream.of(given))
        .flatMap(
            name ->
                Stream.of(path.split(File.pathSeparator)).map(dir -> Path.of(dir).resolve(name)))
        .filter(Files::isExecutable)
        .map(Path::toFile)
        .findFirst();
  }
}
