package dev.berth.example.hello;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.Buffer;
import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.PoolSpec;
import java.lang.foreign.MemorySegment;

/** Sends a greeting through the memory of a device: the one named, or else {@code cpu:0}. */
public final class Hello {
  private Hello() {}

  /** Runs the program. */
  public static void main(String[] args) {
    String device = args.length > 0 ? args[0] : "cpu:0";
    byte[] sent = ("Hello from " + device).getBytes(UTF_8);
    byte[] received = new byte[sent.length];

    try (MemoryManager memory = MemoryManager.open();
        Pool pool = memory.createPool(PoolSpec.named("hello").on(device));
        Buffer buffer = pool.allocate(sent.length)) {
      buffer.write(0, MemorySegment.ofArray(sent));
      buffer.read(0, MemorySegment.ofArray(received));
    }
    System.out.println(new String(received, UTF_8));
  }
}
