package dev.berth.planned;

/** A stay and its place in the block. */
record Slot(Stay stay, long offset) {
  long end() {
    return offset + stay.size();
  }
}
