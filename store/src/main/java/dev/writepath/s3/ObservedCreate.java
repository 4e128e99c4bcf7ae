package dev.writepath.s3;

import dev.writepath.store.StoreCall.Kind;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.s3a.impl.CreateFileBuilder;

/** Wraps S3A's file builder, which calls no method that {@link S3Store} could override. */
final class ObservedCreate extends FSDataOutputStreamBuilder<FSDataOutputStream, ObservedCreate> {
  private final S3Store store;
  private final CreateFileBuilder real;

  ObservedCreate(S3Store store, Path path, CreateFileBuilder real) {
    super(store, path);
    this.store = store;
    this.real = real;
    getFlags().addAll(real.getFlags());
  }

  @Override
  public ObservedCreate getThisBuilder() {
    return this;
  }

  @Override
  public FSDataOutputStream build() throws IOException {
    for (Map.Entry<String, String> option : getOptions()) {
      if (getMandatoryKeys().contains(option.getKey())) {
        real.must(option.getKey(), option.getValue());
      } else {
        real.opt(option.getKey(), option.getValue());
      }
    }
    real.overwrite(getFlags().contains(CreateFlag.OVERWRITE)).withFlags(getFlags());
    if (isRecursive()) {
      real.recursive();
    }
    if (getProgress() != null) {
      real.progress(getProgress());
    }
    return store.observe(Kind.CREATE, getPath(), real::build);
  }
}
