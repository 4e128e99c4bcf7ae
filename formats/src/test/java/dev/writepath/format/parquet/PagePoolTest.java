package dev.writepath.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.format.parquet.page.PagePool;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

@SuppressWarnings("ByteBufferBackingArray")
class PagePoolTest {
  private final PagePool pool = new PagePool(1500);

  @Test
  void aReleasedArrayServesOneBufferOfAboutItsSize() {
    ByteBuffer first = pool.allocate(1000);
    pool.release(first);

    ByteBuffer second = pool.allocate(990);

    assertThat(second.array()).isSameAs(first.array());
    assertThat(second.capacity()).isEqualTo(990);
    assertThat(pool.allocate(990).array()).isNotSameAs(first.array());
  }

  @Test
  void whatExceedsTheLimitIsLetGo() {
    ByteBuffer kept = pool.allocate(1000);
    ByteBuffer dropped = pool.allocate(1000);
    pool.release(kept);
    pool.release(dropped);

    assertThat(pool.allocate(1000).array()).isSameAs(kept.array());
    assertThat(pool.allocate(1000).array()).isNotSameAs(dropped.array());
  }
}
