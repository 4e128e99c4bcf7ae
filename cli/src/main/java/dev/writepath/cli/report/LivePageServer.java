package dev.writepath.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.writepath.cli.console.Json;
import dev.writepath.job.Failures;
import dev.writepath.job.Secrets;
import dev.writepath.lab.report.LivePage;
import dev.writepath.lab.report.ReportPage;
import dev.writepath.lab.report.ServedPage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Serves a standing cluster's page on loopback. It changes nothing, and every path begins with the
 * token, which the page's relative links so carry along.
 */
public final class LivePageServer implements AutoCloseable {
  /** What the page shows. Any thread may ask. */
  public interface Source {
    /** The executors and jobs, without secrets. */
    Map<String, Object> pageFields();

    /** That of a job that has ended, for as long as it is kept. */
    Optional<EventRecording> recordingOf(long job);
  }

  /**
   * Another site can point a name of its own at loopback, but its pages then send that name. The
   * port is free, since a tunnel changes it.
   */
  private static final Pattern OWN_HOST =
      Pattern.compile("(?i)(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d+)?");

  private static final Pattern TOKEN_AND_NAME = Pattern.compile("/([^/]+)/(.*)");
  private static final Pattern JOB = Pattern.compile("jobs/(\\d{1,18})");
  private static final String NOTHING_MAY_LOAD = "default-src 'none'";
  private static final int THREADS = 4;

  private record Answer(int status, String type, String body, String policy) {
    static Answer of(ServedPage page) {
      return new Answer(200, "text/html", page.html(), page.policy());
    }

    static Answer of(String type, String body) {
      return new Answer(200, type, body, NOTHING_MAY_LOAD);
    }

    static Answer refusal(int status, String why) {
      return new Answer(status, "text/plain", why + "\n", NOTHING_MAY_LOAD);
    }
  }

  private final String token;
  private final Source source;
  private final HttpServer server;
  private final ExecutorService threads =
      Executors.newFixedThreadPool(
          THREADS, new ThreadFactoryBuilder().setDaemon(true).setNameFormat("page-%d").build());

  public LivePageServer(String token, Source source) throws IOException {
    this.token = token;
    this.source = source;
    // In seconds. Without it, a request that never ends keeps its thread for good.
    System.setProperty("sun.net.httpserver.maxReqTime", "60");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  /** Whoever has this can read the page. */
  public String url() {
    String host = InetAddresses.toUriString(InetAddress.getLoopbackAddress());
    return "http://%s:%d/%s/".formatted(host, server.getAddress().getPort(), token);
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Answer answer = answer(exchange);
      Headers headers = exchange.getResponseHeaders();
      headers.set("Content-Type", answer.type() + "; charset=utf-8");
      headers.set("Content-Security-Policy", answer.policy() + "; frame-ancestors 'none'");
      headers.set("Referrer-Policy", "no-referrer");
      headers.set("X-Content-Type-Options", "nosniff");
      headers.set("Cross-Origin-Resource-Policy", "same-origin");
      headers.set("Cache-Control", "no-store");
      headers.set("Allow", "GET");
      if (exchange.getRequestMethod().equals("HEAD")) {
        exchange.sendResponseHeaders(answer.status(), -1);
        return;
      }
      byte[] body = answer.body().getBytes(UTF_8);
      exchange.sendResponseHeaders(answer.status(), body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private Answer answer(HttpExchange exchange) {
    List<String> hosts = exchange.getRequestHeaders().getOrDefault("Host", List.of());
    if (hosts.size() != 1 || !OWN_HOST.matcher(hosts.get(0)).matches()) {
      return Answer.refusal(403, "This page answers only as 127.0.0.1 or localhost.");
    }
    Matcher path =
        TOKEN_AND_NAME.matcher(Objects.toString(exchange.getRequestURI().getRawPath(), ""));
    if (!path.matches()
        || !MessageDigest.isEqual(token.getBytes(UTF_8), path.group(1).getBytes(UTF_8))) {
      return Answer.refusal(403, "Open the whole address that 'writepath cluster status' prints.");
    }
    if (!exchange.getRequestMethod().equals("GET")) {
      return Answer.refusal(405, "This page can only be read.");
    }
    try {
      return get(path.group(2));
    } catch (IOException | RuntimeException e) {
      return Answer.refusal(500, "Cannot show this: " + Secrets.redact(Failures.describe(e)));
    }
  }

  private Answer get(String name) throws IOException {
    if (name.isEmpty()) {
      return Answer.of(LivePage.page());
    }
    if (name.equals("state")) {
      return Answer.of("application/json", Json.text(source.pageFields()));
    }
    Matcher job = JOB.matcher(name);
    if (job.matches()) {
      Optional<EventRecording> recording = source.recordingOf(Long.parseLong(job.group(1)));
      return recording.isPresent()
          ? Answer.of(ReportPage.page(recording.get().report()))
          : Answer.refusal(
              404, "This job has not ended, or its recording has made room for later ones.");
    }
    return LivePage.asset(name)
        .map(text -> Answer.of(name.endsWith(".css") ? "text/css" : "text/javascript", text))
        .orElseGet(() -> Answer.refusal(404, "There is no such page."));
  }
}
