package dev.berth.stress.soak;

import dev.berth.Allocator;
import dev.berth.Buffer;
import dev.berth.Request;
import dev.berth.Stream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** The buffers and accounts of one worker, and every way in which they come and go. */
final class Stock {
  private static final int MOST_BUFFERS = 96;
  private static final long TASK_LIMIT = 1 << 20;

  private final String name;
  private final World world;
  private final Dice dice;
  private final List<Mirror> buffers = new ArrayList<>();
  private final Map<Site, Allocator> accounts = new HashMap<>();

  Stock(String name, World world, Dice dice) {
    this.name = name;
    this.world = world;
    this.dice = dice;
  }

  /** Returns one of the buffers, which stays in stock. */
  Mirror any() {
    if (buffers.isEmpty()) {
      allocate();
    }
    return dice.pick(buffers);
  }

  /** Returns one of the buffers, which the caller now owns. */
  Mirror take() {
    any();
    return buffers.remove(dice.below(buffers.size()));
  }

  /** Returns up to so many buffers of one pool. */
  List<Mirror> someOf(Site site, int most) {
    return buffers.stream().filter(held -> held.birth().site().equals(site)).limit(most).toList();
  }

  /** Lends a whole buffer, a slice of one, or a slice of a slice. */
  void withView(Consumer<Mirror> use) {
    narrow(any(), use);
  }

  void allocate() {
    Mirror.Birth birth = birth(1);
    keep(Mirror.of(accountIn(birth.site()).allocate(dice.oneIn(50) ? 0 : dice.size()), birth));
  }

  void allocateWithChoices(Stream stream) {
    Request request = Request.of(dice.size()).alignedTo(1L << dice.below(13));
    request = dice.oneIn(2) ? request.on(stream) : request;
    request = dice.oneIn(3) ? request.zeroed() : request;
    request = dice.oneIn(4) ? request.failFast().tagged(name) : request;
    Mirror.Birth birth = birth(request.alignment());
    Mirror fresh = Mirror.of(accountIn(birth.site()).allocate(request), birth);
    buffers.add(fresh);
    if (request.isZeroed()) {
      fresh.verify();
    }
    fresh.write(0, dice.bytes(fresh.size()));
  }

  void allocateContiguous() {
    Mirror.Birth birth = birth(1);
    long[] sizes = LongStream.generate(() -> dice.size() / 4).limit(2 + dice.below(3)).toArray();
    List<Buffer> group = accountIn(birth.site()).allocateContiguous(sizes);
    keep(group.stream().map(buffer -> Mirror.of(buffer, birth)).toArray(Mirror[]::new));
  }

  /** Allocates in a short-lived account with a limit, which hands the buffer on as it closes. */
  void allocateInTask() {
    Mirror.Birth birth = birth(1);
    try (Allocator task = accountIn(birth.site()).child("task", dice.size() + TASK_LIMIT / 8)) {
      Mirror fresh = Mirror.of(task.allocate(dice.size()), birth);
      keep(fresh);
      fresh.buffer().transferTo(birth.site().pool());
    }
  }

  void allocateInArena() {
    try (Arena arena = accountIn(dice.pick(world.sites)).newArena()) {
      MemorySegment segment = arena.allocate(dice.size(), 1L << dice.below(13));
      if (segment.mismatch(MemorySegment.ofArray(new byte[(int) segment.byteSize()])) >= 0) {
        throw new AssertionError("An arena's segment is not zeroed");
      }
      segment.fill(dice.value());
    } catch (UnsupportedOperationException e) {
      world.tally.count(Tally.REFUSALS, "arena out of the host's reach");
    }
  }

  void transfer() {
    Mirror held = any();
    Site site = held.birth().site();
    held.buffer().transferTo(dice.oneIn(2) ? site.pool() : accountIn(site));
  }

  /** Kills all of this worker's buffers in one pool, as an operator would a tenant's. */
  void reclaim() {
    Site site = dice.pick(world.sites);
    site.clear(() -> world.admin.reclaim(accountIn(site).name()));
  }

  /** Half go unread, since reading waits for the stream work that a release must not. */
  void release() {
    Mirror leaving = take();
    try {
      if (dice.oneIn(2)) {
        leaving.verify();
      }
    } finally {
      leaving.release();
    }
  }

  boolean isOverfull() {
    return buffers.size() > MOST_BUFFERS;
  }

  boolean isEmpty() {
    return buffers.isEmpty();
  }

  /** Forgets the buffers that a clear has killed, and returns whether there were any. */
  boolean forgetCleared() {
    return buffers.removeIf(Mirror::wasCleared);
  }

  void closeAccounts() {
    accounts.values().forEach(Allocator::close);
  }

  private void narrow(Mirror whole, Consumer<Mirror> use) {
    if (!dice.oneIn(3)) {
      use.accept(whole);
      return;
    }
    int offset = dice.below(whole.size() + 1);
    Mirror slice = whole.slice(offset, dice.below(whole.size() - offset + 1));
    try {
      narrow(slice, use);
    } finally {
      slice.release();
    }
  }

  /** New contents are unspecified, so the model begins by overwriting them. */
  private void keep(Mirror... fresh) {
    try {
      for (Mirror mirror : fresh) {
        mirror.write(0, dice.bytes(mirror.size()));
      }
    } catch (IllegalStateException cleared) {
      List.of(fresh).forEach(Mirror::release);
      throw cleared;
    }
    buffers.addAll(List.of(fresh));
  }

  private Mirror.Birth birth(long alignment) {
    Site site = dice.pick(world.sites);
    return new Mirror.Birth(site, site.now(), alignment);
  }

  private Allocator accountIn(Site site) {
    return accounts.computeIfAbsent(site, _ -> site.pool().child(name, Allocator.UNLIMITED));
  }
}
