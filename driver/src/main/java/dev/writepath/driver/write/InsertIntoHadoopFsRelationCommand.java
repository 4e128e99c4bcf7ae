package dev.writepath.driver.write;

import static java.util.Objects.requireNonNull;

import dev.writepath.driver.session.Flow;
import dev.writepath.driver.session.WriteJob;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult.Status;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A SQL write to a folder: passes the {@link Preflight}, and hands over to {@link
 * FileFormatWriter}.
 */
final class InsertIntoHadoopFsRelationCommand implements Flow {
  private final WriteJob job;
  private final WriteRequest request;
  private @Nullable FolderWrite admitted;

  InsertIntoHadoopFsRelationCommand(WriteJob job, WriteRequest request) {
    this.job = job;
    this.request = request;
  }

  @Override
  public Status run() throws IOException {
    FolderWrite write = Preflight.admit(job, request).orElse(null);
    if (write == null) {
      return Status.SKIPPED;
    }
    admitted = write;
    FileFormatWriter writer = new FileFormatWriter(job, write.files());
    return write.run(() -> writer.write(write.input(), write.protocol(), write::commitJob));
  }

  @Override
  public String afterFailure(Condition cause) throws IOException {
    return requireNonNull(admitted).afterFailure(cause);
  }
}
