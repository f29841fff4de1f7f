package dev.berth.planned;

import static java.util.Objects.requireNonNull;

import dev.berth.BerthException;
import dev.berth.Buffer;
import dev.berth.Sizes;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where streamed requests are while out of the block: weight files and the swap file. For one
 * thread at a time.
 */
final class Storage {
  /** Small enough to stay in the processor's cache between the file and the block. */
  private static final int CHUNK = 256 << 10;

  private final Map<Path, DataFile> weightFiles = new HashMap<>();
  private final Map<Integer, Long> swapPositions = new HashMap<>();
  private final Set<Integer> saved = new HashSet<>();
  private final ByteBuffer staging;
  private @Nullable DataFile swap;

  /** Checks every range and opens every file, or leaves none open. */
  Storage(List<Slot> slots, Path swapDirectory) {
    staging = ByteBuffer.allocateDirect(slots.isEmpty() ? 0 : CHUNK);
    try {
      long swapSize = 0;
      for (Slot slot : slots) {
        Stay stay = slot.stay();
        openWeights(stay.request());
        if (stay.isSaved() && swapPositions.putIfAbsent(stay.token(), swapSize) == null) {
          swapSize += stay.size();
        }
      }
      swap = swapSize == 0 ? null : createSwap(swapDirectory, swapSize);
    } catch (RuntimeException e) {
      weightFiles.values().forEach(DataFile::close);
      throw e;
    }
  }

  /** Refuses a request whose weight file, if it has one, does not hold its range. */
  static void requireRange(PlanRequest request) {
    Path file = request.file;
    if (file == null) {
      return;
    }
    BasicFileAttributes found;
    try {
      found = Files.readAttributes(file, BasicFileAttributes.class);
    } catch (IOException e) {
      throw unreadable(file, request, e);
    }
    if (!found.isRegularFile()) {
      throw new BerthException(
          "Cannot read " + request + " from " + file + ": it is not a regular file");
    }
    if (request.fileOffset > found.size() - request.size) {
      throw new BerthException(
          "%s has %d bytes, but %s needs %d from offset %d. The file is cut short, or the range is wrong"
              .formatted(file, found.size(), request, request.size, request.fileOffset));
    }
  }

  void load(Slot slot, Buffer block) throws IOException {
    Stay stay = slot.stay();
    PlanRequest request = stay.request();
    if (stay.resumes() && saved.contains(stay.token())) {
      read(requireNonNull(swap), swapPosition(stay), slot, block);
    } else if (request.file != null) {
      read(requireNonNull(weightFiles.get(request.file)), request.fileOffset, slot, block);
    } else if (request.lifespan == Lifespan.MODEL) {
      try (Buffer slice = block.slice(slot.offset(), stay.size())) {
        slice.fill((byte) 0);
      }
    }
  }

  void save(Slot slot, Buffer block) throws IOException {
    Stay stay = slot.stay();
    for (long done = 0; done < stay.size(); done += CHUNK) {
      block.read(slot.offset() + done, stage(stay.size() - done));
      requireNonNull(swap).write(staging, swapPosition(stay) + done);
    }
    saved.add(stay.token());
  }

  void close() {
    weightFiles.values().forEach(DataFile::close);
    if (swap != null) {
      swap.close();
    }
  }

  private void read(DataFile file, long position, Slot slot, Buffer block) throws IOException {
    for (long done = 0; done < slot.stay().size(); done += CHUNK) {
      MemorySegment chunk = stage(slot.stay().size() - done);
      file.read(staging, position + done);
      block.write(slot.offset() + done, chunk);
    }
  }

  /** Readies the staging buffer for the next chunk, and returns the same bytes as a segment. */
  private MemorySegment stage(long remaining) {
    return MemorySegment.ofBuffer(staging.clear().limit((int) Math.min(CHUNK, remaining)));
  }

  private long swapPosition(Stay stay) {
    return requireNonNull(swapPositions.get(stay.token()));
  }

  private void openWeights(PlanRequest request) {
    requireRange(request);
    Path file = request.file;
    if (file != null && !weightFiles.containsKey(file)) {
      try {
        weightFiles.put(file, DataFile.reading(file));
      } catch (IOException e) {
        throw unreadable(file, request, e);
      }
    }
  }

  private static DataFile createSwap(Path directory, long size) {
    String problem = "Cannot keep a swap file of " + Sizes.format(size) + " in " + directory + ": ";
    try {
      long free = Files.getFileStore(directory).getUsableSpace();
      if (free < size) {
        throw new BerthException(problem + "only " + Sizes.format(free) + " is free there");
      }
      return DataFile.temporary(directory);
    } catch (IOException e) {
      throw new BerthException(problem + reason(e), e);
    }
  }

  private static BerthException unreadable(Path file, PlanRequest request, IOException e) {
    return new BerthException("Cannot read " + request + " from " + file + ": " + reason(e), e);
  }

  private static String reason(IOException e) {
    return e instanceof NoSuchFileException ? "it does not exist" : e.toString();
  }
}
