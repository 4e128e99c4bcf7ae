package dev.writepath.cli.cluster;

import dev.writepath.proto.Wire;
import io.grpc.Channel;
import io.grpc.ClientInterceptors;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.MultiThreadIoEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.nio.NioIoHandler;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioSocketChannel;
import io.grpc.netty.shaded.io.netty.util.concurrent.DefaultThreadFactory;
import io.grpc.stub.MetadataUtils;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** A connection to a standing cluster's driver. */
final class ClusterClient implements AutoCloseable {
  private final EventLoopGroup network =
      new MultiThreadIoEventLoopGroup(
          1, new DefaultThreadFactory("client-network", true), NioIoHandler.newFactory());
  private final ManagedChannel connection;
  private final Channel authenticated;

  ClusterClient(ClusterFiles.Address address) {
    connection =
        NettyChannelBuilder.forAddress(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), address.port()))
            .eventLoopGroup(network)
            .channelType(NioSocketChannel.class)
            .proxyDetector(target -> null)
            .usePlaintext()
            .directExecutor()
            .disableRetry()
            .maxInboundMessageSize(Wire.LARGEST_MESSAGE)
            .build();
    Metadata headers = new Metadata();
    headers.put(Wire.TOKEN_HEADER, address.token());
    authenticated =
        ClientInterceptors.intercept(
            connection, MetadataUtils.newAttachHeadersInterceptor(headers));
  }

  Channel channel() {
    return authenticated;
  }

  @Override
  public void close() {
    connection.shutdownNow();
    // The JVM would wait at its exit for a thread that is in a native call.
    Future<?> unused = network.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
  }
}
