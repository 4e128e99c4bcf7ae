package dev.writepath.driver.cluster.server;

import dev.writepath.proto.Wire;
import io.grpc.netty.shaded.io.netty.buffer.ByteBuf;
import io.grpc.netty.shaded.io.netty.buffer.ByteBufUtil;
import io.grpc.netty.shaded.io.netty.channel.ChannelHandlerContext;
import io.grpc.netty.shaded.io.netty.channel.ChannelInboundHandlerAdapter;
import io.grpc.netty.shaded.io.netty.handler.codec.http2.DefaultHttp2FrameWriter;
import io.grpc.netty.shaded.io.netty.handler.codec.http2.Http2Error;
import io.grpc.netty.shaded.io.netty.handler.codec.http2.Http2FrameWriter;
import io.grpc.netty.shaded.io.netty.handler.codec.http2.Http2Settings;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslHandler;
import io.grpc.netty.shaded.io.netty.util.ReferenceCountUtil;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/**
 * Looks at a connection's first byte, to tell both sides when they disagree about TLS. gRPC alone
 * would close the connection and give no reason.
 */
final class TlsCheck extends ChannelInboundHandlerAdapter {
  private static final byte TLS_HANDSHAKE = 0x16;

  private static final int SECONDS_TO_READ_REFUSAL = 2;

  private final boolean tls;
  private final BiConsumer<String, String> onRefusal;
  private boolean refused;

  TlsCheck(boolean tls, BiConsumer<String, String> onRefusal) {
    this.tls = tls;
    this.onRefusal = onRefusal;
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (!refused && message instanceof ByteBuf bytes && bytes.isReadable()) {
      inspect(context, bytes.getByte(bytes.readerIndex()) == TLS_HANDSHAKE);
    }
    if (refused) {
      ReferenceCountUtil.release(message);
    } else {
      context.fireChannelRead(message);
      context.pipeline().remove(this);
    }
  }

  private void inspect(ChannelHandlerContext context, boolean peerSpeaksTls) {
    String peer = DriverServer.describe(context.channel().remoteAddress());
    SslHandler handshake = context.pipeline().get(SslHandler.class);
    if (tls && !peerSpeaksTls) {
      refused = true;
      onRefusal.accept(peer, "it speaks no TLS; give it --tls-ca");
      sendGoAway(context);
      // Closing at once would reset the connection, and the refusal could be lost.
      Future<?> unused =
          context
              .executor()
              .schedule(
                  () -> {
                    Future<?> unusedClose = context.close();
                  },
                  SECONDS_TO_READ_REFUSAL,
                  TimeUnit.SECONDS);
    } else if (!tls && peerSpeaksTls) {
      onRefusal.accept(peer, "it speaks TLS, and this driver has no --tls-cert");
    } else if (handshake != null) {
      Future<?> unused =
          handshake
              .handshakeFuture()
              .addListener(
                  outcome -> {
                    if (!outcome.isSuccess()) {
                      onRefusal.accept(
                          peer,
                          "the TLS handshake failed; check its --tls-ca, and that the certificate names the host that it dials");
                    }
                  });
    }
  }

  /** An HTTP/2 client reads a GOAWAY only after the server's settings. */
  private static void sendGoAway(ChannelHandlerContext context) {
    try (Http2FrameWriter frames = new DefaultHttp2FrameWriter()) {
      ByteBuf reason = ByteBufUtil.writeAscii(context.alloc(), Wire.TLS_REQUIRED);
      Future<?> unused = frames.writeSettings(context, new Http2Settings(), context.newPromise());
      unused =
          frames.writeGoAway(
              context, 0, Http2Error.INADEQUATE_SECURITY.code(), reason, context.newPromise());
      context.flush();
    }
  }
}
