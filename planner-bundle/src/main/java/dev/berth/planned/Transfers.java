package dev.berth.planned;

import dev.berth.BerthException;
import dev.berth.Buffer;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Runs loads and saves one at a time, in the order asked for. After a failure the rest are skipped;
 * their futures still complete, and {@link #requireNoFailure} tells.
 */
final class Transfers {
  private final Storage storage;
  private final Buffer block;
  private final ExecutorService worker;
  private volatile boolean closed;
  private volatile @Nullable BerthException failure;

  private interface Transfer {
    void run() throws IOException;
  }

  Transfers(Storage storage, Buffer block, boolean background) {
    this.storage = storage;
    this.block = block;
    // The thread starts with the first transfer, so a plan that streams nothing has none.
    this.worker =
        background
            ? Executors.newSingleThreadExecutor(
                Thread.ofPlatform().name("berth-streaming").daemon().factory())
            : new CallerRuns();
  }

  CompletableFuture<?> load(Slot slot) {
    return submit("load", slot, () -> storage.load(slot, block));
  }

  CompletableFuture<?> save(Slot slot) {
    return submit("save", slot, () -> storage.save(slot, block));
  }

  void awaitAll() {
    CompletableFuture.runAsync(() -> {}, worker).join();
  }

  void requireNoFailure() {
    BerthException first = failure;
    if (first != null) {
      throw new BerthException(
          first.getMessage() + ". Deallocate the plan to start again", first.getCause());
    }
  }

  /** Skips the transfers that have not started, and waits for the one that has. */
  void close() {
    closed = true;
    worker.close();
    storage.close();
  }

  private CompletableFuture<?> submit(String verb, Slot slot, Transfer transfer) {
    return CompletableFuture.runAsync(
        () -> {
          try {
            if (!closed && failure == null) {
              transfer.run();
            }
          } catch (IOException | RuntimeException | Error e) {
            failure =
                new BerthException(
                    "Cannot " + verb + " " + slot.stay().request() + ": " + e.getMessage(), e);
          }
        },
        worker);
  }
}
