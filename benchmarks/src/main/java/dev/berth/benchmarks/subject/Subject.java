package dev.berth.benchmarks.subject;

import dev.berth.PoolSpec;
import java.util.OptionalLong;

/** An allocator under test. Any thread may use it; release its buffers before closing it. */
public interface Subject extends AutoCloseable {
  /**
   * Opens a peer by name, or Berth as {@code berth}, {@code berth-child} or {@code berth-STRATEGY}.
   */
  static Subject open(String name) {
    PoolSpec spec = PoolSpec.named("benchmark");
    return switch (name) {
      case "berth" -> new BerthSubject(spec);
      case "berth-child" -> BerthSubject.throughChild(spec);
      case String _ when name.startsWith("berth-") ->
          new BerthSubject(spec.strategy(name.substring("berth-".length())));
      case "jemalloc" -> new JemallocSubject();
      case "glibc" -> new GlibcSubject();
      case "netty-adaptive" -> NettySubject.adaptive(/* threadCaches= */ true);
      case "netty-adaptive-shared" -> NettySubject.adaptive(/* threadCaches= */ false);
      case "netty-pooled" -> NettySubject.pooled();
      case "arrow-netty" -> new ArrowSubject("Netty");
      case "arrow-unsafe" -> new ArrowSubject("Unsafe");
      case "arena" -> new ArenaSubject();
      default -> throw new IllegalArgumentException("Unknown subject " + name);
    };
  }

  /** Returns so many empty slots. */
  Slots slots(int count);

  /** Returns what it holds from the system by its own account, if it keeps one. */
  OptionalLong heldBytes();

  @Override
  default void close() {}
}
