package dev.writepath.format.lines;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.util.HexFormat;

/**
 * Text in another encoding, as UTF-8.
 *
 * <p>A byte that cannot be decoded becomes {@link #UNDECODABLE} and two hexadecimal digits. That is
 * not UTF-8, so a reader reports it with its line and column, and can go on after its row.
 */
final class TranscodedInput extends BulkInput {
  private static final byte UNDECODABLE = (byte) 0xFF;
  private static final int BUFFER_SIZE = 16 << 10;
  private static final int MOST_BYTES_PER_CHAR = 3;

  private final InputStream input;
  private final CharsetDecoder decoder;
  private final CharsetEncoder encoder = UTF_8.newEncoder();
  private final ByteBuffer encoded = ByteBuffer.allocate(BUFFER_SIZE).flip();
  private final CharBuffer characters = CharBuffer.allocate(BUFFER_SIZE);
  private final ByteBuffer text = ByteBuffer.allocate(2 * MOST_BYTES_PER_CHAR * BUFFER_SIZE).flip();
  private boolean reachesEnd;

  TranscodedInput(InputStream input, Charset charset) {
    this.input = input;
    decoder = charset.newDecoder();
  }

  @Override
  int readSome(byte[] buffer, int from, int wanted) throws IOException {
    while (!text.hasRemaining()) {
      if (!reachesEnd && encoded.remaining() < BUFFER_SIZE / 2) {
        refill();
      }
      if (!encoded.hasRemaining()) {
        return -1;
      }
      transcode();
    }
    int count = Math.min(wanted, text.remaining());
    text.get(buffer, from, count);
    return count;
  }

  private void refill() throws IOException {
    int kept = encoded.compact().position();
    int limit = kept + input.readNBytes(encoded.array(), kept, BUFFER_SIZE - kept);
    encoded.position(0).limit(limit);
    reachesEnd = limit < BUFFER_SIZE;
  }

  /** Converts what is buffered, up to and including the first bytes that cannot be decoded. */
  private void transcode() {
    CoderResult result = decoder.decode(encoded, characters.clear(), reachesEnd);
    if (encoder.reset().encode(characters.flip(), text.clear(), true).isError()) {
      // Half a surrogate pair, which a few decoders let pass. The characters after it are unread.
      text.put(UNDECODABLE).put(characters.toString().getBytes(UTF_8));
    }
    int undecodable = result.isError() ? undecodableLength(result) : 0;
    for (int i = 0; i < undecodable; i++) {
      text.put(UNDECODABLE);
      text.put(HexFormat.of().withUpperCase().toHexDigits(encoded.get()).getBytes(US_ASCII));
    }
    text.flip();
  }

  /** The decoder of UTF-16 also blames what follows half a pair, which may be a line end. */
  private int undecodableLength(CoderResult result) {
    return decoder.charset().name().contains("UTF-16")
        ? Math.min(2, result.length())
        : result.length();
  }
}
