package dev.berth.planned;

import dev.berth.Allocator;
import dev.berth.Buffer;
import dev.berth.Request;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All that a plan holds from {@code allocate} to {@code deallocate}. */
final class Allocation {
  private final Allocator allocator;
  private final Arrangement arrangement;
  private final Buffer block;
  private final Loan wholeBlock;
  private final Streamer streamer;
  private final Map<Integer, Buffer> beside = new HashMap<>();
  private final Map<Integer, Loan> loans = new HashMap<>();

  /** Opens the files first, so that a bad one is refused before any memory is taken. */
  Allocation(Allocator allocator, Arrangement arrangement, boolean background, Path swapDirectory) {
    this.allocator = allocator;
    this.arrangement = arrangement;
    List<Slot> streamed = arrangement.streamedSlots();
    Storage storage = new Storage(streamed, swapDirectory);
    try {
      this.block = allocator.allocate(arrangement.block().tagged("memory plan"));
    } catch (RuntimeException | Error e) {
      storage.close();
      throw e;
    }
    this.wholeBlock = new Loan(block, 0, block.size());
    this.streamer = new Streamer(streamed, block, new Transfers(storage, block, background));
  }

  void allocateBeside(int token, PlanRequest request) {
    Request wanted = Request.of(request.size).alignedTo(request.alignment);
    Buffer buffer = allocator.allocate(wanted.tagged("memory plan, token " + token));
    beside.put(token, buffer);
    loans.put(token, new Loan(buffer, 0, request.size));
  }

  Buffer block() {
    return wholeBlock.lend();
  }

  /** Returns nothing for a streamed request that is not in use at this step. */
  Optional<Buffer> slice(int token, PlanRequest request) {
    if (request.isStreamed()) {
      return streamer.slice(token);
    }
    Loan loan =
        loans.computeIfAbsent(
            token,
            _ -> new Loan(block, arrangement.slot(token).orElseThrow().offset(), request.size));
    return Optional.of(loan.lend());
  }

  void step(int step) {
    streamer.step(step);
  }

  void release(int token, PlanRequest request) {
    if (request.isStreamed()) {
      streamer.forget(token);
    }
    Optional.ofNullable(loans.remove(token)).ifPresent(Loan::end);
    Optional.ofNullable(beside.remove(token)).ifPresent(Loan::releaseIfLive);
  }

  void close() {
    try {
      streamer.close();
    } finally {
      loans.values().forEach(Loan::end);
      wholeBlock.end();
      beside.values().forEach(Loan::releaseIfLive);
      Loan.releaseIfLive(block);
    }
  }
}
