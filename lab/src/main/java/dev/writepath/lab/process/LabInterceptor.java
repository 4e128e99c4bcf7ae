package dev.writepath.lab.process;

import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.Interceptor;
import dev.writepath.event.Step;
import dev.writepath.job.Secrets;
import dev.writepath.job.Settings;
import dev.writepath.proto.BlockingStream;
import dev.writepath.proto.CallInstruction;
import dev.writepath.proto.CallInstruction.Action;
import dev.writepath.proto.FaultLabGrpc;
import dev.writepath.proto.ProcessEvent;
import dev.writepath.proto.Wire;
import dev.writepath.store.IoCallable;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.stub.MetadataUtils;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Reports each call of its process to the lab, before and after it is made, and obeys the reply.
 */
public final class LabInterceptor implements Interceptor {
  static final String PORT = "writepath.lab.port";
  static final String TOKEN = "writepath.lab.token";
  private static final int LONGEST_DETAIL = 2_000;

  /** By the lab's token. An interceptor is never closed, so it cannot own its channel. */
  private static final Map<String, ManagedChannel> CHANNELS = new ConcurrentHashMap<>();

  private final FaultLabGrpc.FaultLabStub lab;

  public LabInterceptor(Settings settings) {
    int port = Integer.parseInt(settings.find(PORT).orElseThrow());
    this.lab = connect(port, settings.find(TOKEN).orElseThrow());
  }

  static FaultLabGrpc.FaultLabStub connect(int port, String token) {
    InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    ManagedChannel channel =
        CHANNELS.computeIfAbsent(
            token,
            key -> NettyChannelBuilder.forAddress(address).usePlaintext().directExecutor().build());
    Metadata headers = new Metadata();
    headers.put(Wire.TOKEN_HEADER, token);
    return FaultLabGrpc.newStub(channel)
        .withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers));
  }

  /** Closes this JVM's channel to a lab, if it has one. */
  static void disconnect(String token) {
    Optional.ofNullable(CHANNELS.remove(token)).ifPresent(ManagedChannel::shutdownNow);
  }

  /** Each call has its own stream. If the process dies in the call, the lab sees the stream end. */
  @Override
  @SuppressWarnings("unchecked") // Only canCommit is denied, and only an open gets another file.
  public <T> T intercept(Call call, IoCallable<T> proceed) throws IOException {
    try (var stream = new BlockingStream<CallInstruction, ProcessEvent>(lab::intercept)) {
      CallInstruction instruction = report(stream, call, Event.Phase.BEGAN, "");
      if (instruction.getAction() == Action.DENY) {
        Object denied = false;
        return (T) denied;
      }
      if (instruction.getAction() == Action.OPEN_OTHER) {
        return (T)
            FileSystem.getLocal(new Configuration(false)).open(new Path(instruction.getPath()));
      }
      T result;
      try {
        result = proceed.call();
      } catch (IOException | RuntimeException | Error e) {
        report(stream, call, Event.Phase.THREW, detail(e));
        throw e;
      }
      boolean worthShowing =
          call.step().layer() == Step.Layer.PROTOCOL || result instanceof Boolean;
      report(stream, call, Event.Phase.RETURNED, worthShowing ? detail(result) : "");
      return result;
    }
  }

  /** Waits for the lab's reply, and throws if that is to fail the call. */
  private static CallInstruction report(
      BlockingStream<CallInstruction, ProcessEvent> stream,
      Call call,
      Event.Phase phase,
      String detail)
      throws IOException {
    stream.send(LabMessages.encode(new Event(call, phase, 0, 0, detail)));
    CallInstruction instruction = stream.receive();
    if (instruction.getAction() == Action.FAIL) {
      throw new IOException("The fault lab failed this " + call.step().label());
    }
    return instruction;
  }

  private static String detail(@Nullable Object value) {
    String text = Secrets.redact(String.valueOf(value));
    return text.substring(0, Math.min(text.length(), LONGEST_DETAIL));
  }
}
