package dev.berth.planned;

import static java.util.Objects.requireNonNull;

import dev.berth.Allocator;
import dev.berth.BerthException;
import dev.berth.Buffer;
import dev.berth.Sizes;
import dev.berth.plan.PlanOptions;
import dev.berth.plan.PlanResult;
import dev.berth.plan.Planner;
import dev.berth.plan.Planning;
import dev.berth.plan.Problem;
import dev.berth.planner.SearchPlanner;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SequencedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One block of memory, laid out ahead for requests whose lifetimes are known.
 *
 * {@snippet :
 * try (MemoryPlan plan = new MemoryPlan()) {
 *   int input = plan.request(4096, 0, 1);
 *   int weights = plan.request(PlanRequest.of(1 << 20, 0, 1).backedBy(file, 0));
 *   plan.plan();
 *   plan.allocate(pool);
 *   plan.step(0);
 *   multiply(plan.slice(input), plan.slice(weights));
 * }
 * }
 *
 * <p>Whoever creates a plan closes it. The plan owns every buffer that it hands out; closing one
 * anyway is harmless. Any thread may call any method, and calls take turns.
 *
 * <p>A call out of order throws {@link IllegalStateException}, an unknown token {@link
 * IllegalArgumentException}, and a file or a size that will not do {@link BerthException}. Only a
 * failed {@link #step} changes the plan.
 */
public final class MemoryPlan implements AutoCloseable {
  private final SequencedMap<Integer, PlanRequest> requests = new LinkedHashMap<>();

  /** The late requests that found no gap in the arrangement. */
  private final Map<Integer, PlanRequest> beside = new TreeMap<>();

  private int lastToken;
  private long maxSize = Allocator.UNLIMITED;
  private int lookAhead = 1;
  private Path swapDirectory = Path.of(System.getProperty("java.io.tmpdir"));
  private @Nullable Arrangement arrangement;
  private @Nullable Allocation allocation;

  /** Creates a plan with no requests. */
  public MemoryPlan() {}

  /**
   * Caps {@link #size()}, and drops any layout. Planning then stops at the first layout that fits.
   */
  public synchronized MemoryPlan maxSize(long bytes) {
    requireNotNegative("maximum size", bytes);
    dropLayout("change its maximum size");
    maxSize = bytes;
    return this;
  }

  /**
   * Sets how many steps early a streamed request is loaded, 1 by default, and drops any layout.
   * With 0, {@link #step} does all loading and saving itself, as a confined pool requires.
   */
  public synchronized MemoryPlan lookAhead(int steps) {
    requireNotNegative("look-ahead", steps);
    dropLayout("change its look-ahead");
    lookAhead = steps;
    return this;
  }

  /** Sets where the swap file goes; {@code java.io.tmpdir} by default. */
  public synchronized MemoryPlan swapDirectory(Path directory) {
    requireNotAllocated("move its swap file");
    swapDirectory = requireNonNull(directory, "directory");
    return this;
  }

  /** Requests bytes for the steps [start, end), and returns their token. */
  public int request(long size, int start, int end) {
    return request(PlanRequest.of(size, start, end));
  }

  /**
   * Adds a request and returns its token, counted from 1. Before allocation this drops any layout.
   * After it, the request takes a gap that is free for its lifetime, or else a buffer of its own
   * beside the block; such a late request cannot be streamed.
   */
  public synchronized int request(PlanRequest request) {
    int token = Math.incrementExact(lastToken);
    if (allocation == null || request.isStreamed()) {
      Storage.requireRange(request);
      dropLayout("stream " + request);
    } else if (!planned().fit(Stay.resident(token, request))) {
      if (request.size > maxSize - size()) {
        throw new BerthException(
            "No gap holds %s, and beside the plan's %s it would pass the maximum size of %s"
                .formatted(request, Sizes.format(size()), Sizes.format(maxSize)));
      }
      allocation.allocateBeside(token, request);
      beside.put(token, request);
    }
    requests.put(token, request);
    lastToken = token;
    return token;
  }

  /**
   * Ends one request and its slice. Late requests may take its room, and new layouts leave it out.
   */
  public synchronized void release(int token) {
    PlanRequest request = known(token);
    if (allocation != null) {
      allocation.release(token, request);
    }
    if (arrangement != null) {
      arrangement.remove(token);
    }
    beside.remove(token);
    requests.remove(token);
  }

  /** Plans with {@code search} and the default options, and returns the efficiency. */
  public double plan() {
    return plan(PlanOptions.defaults());
  }

  /** Plans with {@code search}, and returns the efficiency. */
  public double plan(PlanOptions options) {
    return plan(new SearchPlanner(), options);
  }

  /** Plans with the default options, and returns the efficiency. */
  public double plan(Planner planner) {
    return plan(planner, PlanOptions.defaults());
  }

  /**
   * Lays the requests out, replacing any earlier layout. It allocates nothing.
   *
   * @return the efficiency: {@link #lowerBound()} divided by {@link #size()}
   * @throws dev.berth.plan.PlannerException if the planner fails or its layout is invalid
   * @throws BerthException if the layout passes the maximum size or the options' capacity
   */
  public synchronized double plan(Planner planner, PlanOptions options) {
    requireNotAllocated("plan it again");
    if (requests.isEmpty()) {
      throw new IllegalStateException("The plan is empty: request some bytes before planning");
    }
    long cap = Math.min(maxSize, options.capacity().orElse(maxSize));
    List<Stay> stays = stays();
    PlanResult result =
        Planning.run(
            planner, problem(stays), cap == Allocator.UNLIMITED ? options : options.capacity(cap));
    if (!result.fits()) {
      throw new BerthException(
          result.outcome() == PlanResult.Outcome.IMPOSSIBLE
              ? "No layout fits in %d bytes: the requests need at least %d"
                  .formatted(cap, result.provedBound())
              : "%s found no layout within %d bytes; its best takes %d. More time or another planner may"
                  .formatted(result.planner(), cap, result.layout().size()));
    }
    arrangement = new Arrangement(stays, result.layout());
    beside.clear();
    return result.layout().efficiency();
  }

  /** Checks and opens the weight files, and takes the block from an allocator on any device. */
  public synchronized void allocate(Allocator allocator) {
    requireNotAllocated("allocate it again");
    Allocation fresh = new Allocation(allocator, planned(), lookAhead > 0, swapDirectory);
    try {
      beside.forEach(fresh::allocateBeside);
    } catch (RuntimeException | Error e) {
      fresh.close();
      throw e;
    }
    allocation = fresh;
  }

  /**
   * Begins a step: waits until its streamed requests are in the block, and starts to load those of
   * the look-ahead. An interrupt does not end the wait, and stays set. Steps may be skipped, and
   * going back begins a new pass. A plan that streams nothing needs no such call.
   *
   * <p>Close the last step's pins first: the slices of requests that leave are ended, and their
   * bytes go to others.
   *
   * @throws BerthException if a load or a save has failed, from then until deallocation
   */
  public synchronized void step(int step) {
    requireNotNegative("step", step);
    allocated().step(step);
  }

  /** Returns a token's bytes. A streamed request has them only in the steps that use it. */
  public synchronized Buffer slice(int token) {
    PlanRequest request = known(token);
    return allocated()
        .slice(token, request)
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "Token %d, %s, is streamed and not in use now: call step(%d), or another of its steps, first"
                        .formatted(token, request, request.firstUse())));
  }

  /** Returns all slices by token, less those of streamed requests that are not in use now. */
  public synchronized SequencedMap<Integer, Buffer> slices() {
    Allocation current = allocated();
    SequencedMap<Integer, Buffer> slices = new LinkedHashMap<>();
    requests.forEach(
        (token, request) ->
            current.slice(token, request).ifPresent(slice -> slices.put(token, slice)));
    return Collections.unmodifiableSequencedMap(slices);
  }

  /** Returns the whole block. Pin it for the base address, to which the offsets are added. */
  public synchronized Buffer block() {
    return allocated().block();
  }

  /** Returns where a token lies in the block; nothing if it is streamed or beside the block. */
  public synchronized OptionalLong offset(int token) {
    boolean streamed = known(token).isStreamed();
    return planned().slot(token).stream().filter(_ -> !streamed).mapToLong(Slot::offset).findAny();
  }

  /** Returns the bytes of the block and of late requests beside it; 0 without a layout. */
  public synchronized long size() {
    return arrangement == null
        ? 0
        : arrangement.size() + beside.values().stream().mapToLong(request -> request.size).sum();
  }

  /** Returns the most bytes that the requests need at one step, which no layout can go below. */
  public synchronized long lowerBound() {
    return problem(stays()).lowerBound();
  }

  /** Returns whether the plan holds its block. */
  public synchronized boolean isAllocated() {
    return allocation != null;
  }

  /** Gives back the memory and deletes the swap file, if any. The requests and the layout stay. */
  public synchronized void deallocate() {
    Allocation old = allocation;
    allocation = null;
    if (old != null) {
      old.close();
    }
  }

  /** Deallocates, and forgets the requests and the layout. Tokens count from 1 again. */
  public synchronized void clear() {
    deallocate();
    dropLayout("clear it");
    requests.clear();
    lastToken = 0;
  }

  /** Does what {@link #clear()} does. */
  @Override
  public void close() {
    clear();
  }

  private List<Stay> stays() {
    return requests.entrySet().stream()
        .flatMap(entry -> Stay.of(entry.getKey(), entry.getValue(), lookAhead).stream())
        .toList();
  }

  private static Problem problem(List<Stay> stays) {
    Problem.Builder problem = Problem.builder();
    stays.forEach(stay -> stay.addTo(problem));
    return problem.build();
  }

  private PlanRequest known(int token) {
    PlanRequest request = requests.get(token);
    if (request == null) {
      throw new IllegalArgumentException(
          "Token "
              + token
              + (token >= 1 && token <= lastToken ? " was released" : " is not from this plan"));
    }
    return request;
  }

  private Arrangement planned() {
    if (arrangement == null) {
      throw new IllegalStateException(
          "The plan has no layout: call plan() after the last request or setting");
    }
    return arrangement;
  }

  private Allocation allocated() {
    if (allocation == null) {
      throw new IllegalStateException("The plan is not allocated: call allocate() first");
    }
    return allocation;
  }

  private void dropLayout(String wish) {
    requireNotAllocated(wish);
    arrangement = null;
    beside.clear();
  }

  private void requireNotAllocated(String wish) {
    if (allocation != null) {
      throw new IllegalStateException("The plan is allocated: deallocate it to " + wish);
    }
  }

  private static void requireNotNegative(String what, long value) {
    if (value < 0) {
      throw new IllegalArgumentException(
          "The " + what + " is " + value + ", but must be 0 or more");
    }
  }
}
