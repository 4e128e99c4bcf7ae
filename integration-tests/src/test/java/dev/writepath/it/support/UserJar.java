package dev.writepath.it.support;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/** Packs test classes, which {@code ./writepath} cannot see, as a user would pack their own. */
public final class UserJar {
  private UserJar() {}

  public static Path of(Path folder, Class<?>... classes) throws IOException {
    Path jar = Files.createTempFile(folder, "user", ".jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (Class<?> type : classes) {
        for (Class<?> member : type.getNestMembers()) {
          String name = member.getName().replace('.', '/') + ".class";
          out.putNextEntry(new JarEntry(name));
          try (InputStream bytes = type.getClassLoader().getResourceAsStream(name)) {
            bytes.transferTo(out);
          }
        }
      }
    }
    return jar;
  }
}
