package dev.berth.core.account;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.AllocatorStats;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BooksTest {
  private final Books books = new Books(1000, 1);

  @Test
  void lanesAreAddedOnlyWhenNoneIsFreeAndOnlyUpToTheMost() {
    charge(10);
    books.credit(10);
    assertThat(books.lanes()).hasSize(1);

    var held = Stream.generate(books::enter).limit(Books.MOST_LANES).toList();

    assertThat(books.lanes()).containsExactlyInAnyOrderElementsOf(held);
  }

  @Test
  void aNewLaneCannotSpendWhatIsReleasedAboveALoweredLimit() {
    charge(500);
    charge(100);
    books.setLimit(200);

    Lane first = books.enter();
    books.credit(100);
    first.unlock();

    assertThat(books.lanes()).hasSize(2);
    assertThat(charge(100)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void limitAndPeakAreThoseOfOneCounterWhicheverLanesAreUsed(long seed) {
    var random = new SplittableRandom(seed);
    Deque<Long> sizes = new ArrayDeque<>();
    long limit = 1000;
    long live = 0;
    long peak = 0;
    for (int step = 0; step < 5000; step++) {
      long size = random.nextLong(120);
      switch (random.nextInt(20)) {
        case 0 -> changeLane();
        case 1 -> {
          limit = random.nextLong(step + 1);
          books.setLimit(limit);
        }
        case 2, 3, 4, 5, 6, 7, 8 -> {
          if (!sizes.isEmpty()) {
            live -= sizes.getFirst();
            books.credit(sizes.removeFirst());
          }
        }
        default -> {
          boolean fits = live + size <= limit;
          assertThat(books.allows(size)).isEqualTo(fits);
          assertThat(charge(size)).isEqualTo(fits);
          if (fits) {
            sizes.add(size);
            live += size;
            peak = Math.max(peak, live);
          }
        }
      }
      assertThat(books.stats("books"))
          .returns(live, AllocatorStats::liveBytes)
          .returns(peak, AllocatorStats::peakLiveBytes)
          .returns((long) sizes.size(), AllocatorStats::liveBuffers);
    }
  }

  /** A thread that finds its lane held moves on, even if it is the holder. */
  private void changeLane() {
    Lane old = books.enter();
    books.enter().unlock();
    old.unlock();
  }

  private boolean charge(long size) {
    Lane lane = books.charge(size);
    if (lane != null) {
      lane.unlock();
    }
    return lane != null;
  }
}
