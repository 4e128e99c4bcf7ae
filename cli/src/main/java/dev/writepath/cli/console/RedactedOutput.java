package dev.writepath.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.job.Secrets;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Takes the secrets out of text, whoever prints it: a stack trace, an executor or a user's
 * committer. Text waits for the end of its line or a flush, so that a secret is seen whole.
 */
final class RedactedOutput extends OutputStream {
  private final OutputStream out;
  private final ByteArrayOutputStream pending = new ByteArrayOutputStream();

  RedactedOutput(OutputStream out) {
    this.out = out;
  }

  @Override
  public synchronized void write(int value) throws IOException {
    pending.write(value);
    if (value == '\n') {
      flush();
    }
  }

  @Override
  public synchronized void flush() throws IOException {
    if (pending.size() > 0) {
      out.write(Secrets.redact(pending.toString(UTF_8)).getBytes(UTF_8));
      pending.reset();
    }
    out.flush();
  }
}
