package dev.writepath.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemesTest {
  private final Configuration conf = new Configuration();

  @TempDir Path jar;

  @Test
  void aDeclaredConnectorTakesThePlaceOfHadoopsDefault() throws IOException {

    declareStandIn();

    try (FileSystem store = FileSystem.newInstance(URI.create("gs://bucket/"), conf)) {
      assertThat(store).isInstanceOf(StandIn.class);
    }
  }

  @Test
  void theUsersOwnChoiceStays() throws IOException {
    conf.set("fs.gs.impl", "com.example.Chosen");

    declareStandIn();

    assertThat(conf.get("fs.gs.impl")).isEqualTo("com.example.Chosen");
  }

  private void declareStandIn() throws IOException {
    Path services = Files.createDirectories(jar.resolve("META-INF/services"));
    Files.writeString(services.resolve(FileSystem.class.getName()), StandIn.class.getName());
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {jar.toUri().toURL()}, getClass().getClassLoader())) {
      Schemes.addDeclaredIn(loader, conf);
    }
  }

  /** Stands in for Google's connector. */
  public static final class StandIn extends RawLocalFileSystem {
    @Override
    public String getScheme() {
      return "gs";
    }
  }
}
