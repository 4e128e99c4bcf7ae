package dev.writepath.driver.yarn;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.writepath.driver.cluster.LaunchRequest;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.hadoop.yarn.client.api.NMClient;
import org.apache.hadoop.yarn.client.api.NMTokenCache;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * Starts and stops containers. Each call to a node manager runs on a thread of its own, so that a
 * dead node holds up neither the others nor the master's heartbeat.
 */
final class Containers implements AutoCloseable {
  private static final long NODE_TIMEOUT_MILLIS = 10_000;
  private static final long NODE_RETRY_MILLIS = 1_000;

  private final NMClient nodes = NMClient.createNMClient();
  private final ExecutorService calls =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("yarn-node-call-%d").build());
  private final Application application;
  private final ContainerTemplate template;
  private final CompletableFuture<LocalResource> archive;

  /** Begins to upload the archive, while YARN looks for room. */
  Containers(Application application, ContainerTemplate template, NMTokenCache tokens) {
    this.application = application;
    this.template = template;
    Configuration conf = new Configuration(application.conf());
    conf.setLong(YarnConfiguration.CLIENT_NM_CONNECT_MAX_WAIT_MS, NODE_TIMEOUT_MILLIS);
    conf.setLong(YarnConfiguration.CLIENT_NM_CONNECT_RETRY_INTERVAL_MS, NODE_RETRY_MILLIS);
    nodes.setNMTokenCache(tokens);
    nodes.init(conf);
    nodes.start();
    // The end of the application ends its containers.
    nodes.cleanupRunningContainersOnStop(false);
    archive = call(() -> application.staging().upload(template.archive()));
  }

  /** Waits for the upload, and then starts the container if it is still {@code wanted}. */
  CompletableFuture<?> start(Container container, LaunchRequest request, BooleanSupplier wanted) {
    return archive.thenCompose(
        uploaded ->
            call(
                () -> {
                  if (wanted.getAsBoolean()) {
                    nodes.startContainer(
                        container,
                        template.launchContext(request, uploaded, application.credentials()));
                  }
                  return container;
                }));
  }

  CompletableFuture<?> stop(Container container) {
    return call(
        () -> {
          nodes.stopContainer(container.getId(), container.getNodeId());
          return container;
        });
  }

  @Override
  public void close() {
    calls.shutdownNow();
    // An upload that went on could create its file in a folder that is being removed.
    boolean unused =
        Uninterruptibles.awaitTerminationUninterruptibly(
            calls, NODE_RETRY_MILLIS, TimeUnit.MILLISECONDS);
    nodes.stop();
  }

  private <T> CompletableFuture<T> call(Callable<T> call) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return call.call();
          } catch (Exception e) {
            throw new CompletionException(e);
          }
        },
        calls);
  }
}
