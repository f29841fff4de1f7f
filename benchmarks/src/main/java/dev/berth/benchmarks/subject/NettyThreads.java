package dev.berth.benchmarks.subject;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** JMH's workers as Netty's own kind of thread, on which its allocators are at their fastest. */
public final class NettyThreads extends ThreadPoolExecutor {
  /** Called by JMH, which finds the class through {@code jmh.executor.class}. */
  public NettyThreads(int threads, String prefix) {
    super(
        threads,
        threads,
        0,
        TimeUnit.SECONDS,
        new LinkedBlockingQueue<>(),
        new DefaultThreadFactory(prefix, /* daemon= */ true));
  }
}
