package dev.berth.tck;

/** The mistakes that a {@link FlawedDevice} can make, each with the rule that must catch it. */
enum Flaw {
  NAME_WITHOUT_INDEX("its name is kind:index"),
  MORE_FREE_THAN_TOTAL("its figures are possible"),
  TOTAL_IS_WHAT_IS_FREE("its capacity does not change"),
  ZERO_FOR_UNKNOWN_HANDLES("unknown handles and capabilities are empty"),
  REPORTS_ROUNDED_SIZE("a region has the size asked for"),
  IGNORES_ALIGNMENT("a region has the alignment asked for"),
  ONE_ADDRESS_FOR_ALL("regions do not overlap"),
  NARROWS_SIZE_TO_INT("a request that is too large gives null"),
  NEVER_FREES("freed memory can be allocated again"),
  IGNORES_REFUSED_BUDGET("it respects a host budget that it charges"),
  WRITE_IGNORES_OFFSET("a write changes exactly its range"),
  READ_IGNORES_OFFSET("a read gives exactly its range"),
  FILLS_WHOLE_WORDS("a fill changes exactly its range"),
  COPY_SWAPS_OFFSETS("a copy changes exactly its range"),
  COPIES_ONE_CHUNK("large transfers are complete"),
  CLOSE_ENDS_THE_DRIVER("allocators of one device are independent"),
  REFUSES_VIRTUAL_THREADS("any threads can call it at once"),
  PEER_COPY_CLAIMS_SUCCESS("a peer copy does all or nothing"),
  VIEW_RUNS_TO_THE_END("a view shows its range"),
  VIEW_IS_CONFINED("any thread can write to a view"),
  ONE_VIEW_AT_A_TIME("views can overlap"),
  VIEW_IS_A_SNAPSHOT("transfers work under a view"),
  ADDRESS_IS_NOT_THE_HOSTS("a direct view is at its address"),
  RANGE_IS_UNALIGNED("a range is made of whole pages"),
  RANGE_TAKES_MEMORY("a range takes no memory"),
  FAILED_MAP_KEEPS_PAGES("mapping too much maps nothing"),
  NEVER_UNMAPS("unmapped memory can be mapped again"),
  UNMAP_TAKES_A_NEIGHBOUR("pages keep their bytes while others come and go"),
  MAPS_ON_ONE_THREAD("any threads can map at once"),
  STREAM_RUNS_OUT_OF_ORDER("a stream's work is done, in order, once its fence is awaited"),
  FENCE_PASSES_AT_ONCE("a fence passes only after the work before it"),
  SYNCHRONIZE_DOES_NOTHING("synchronize() waits for every stream"),
  FENCE_DIES_WITH_STREAM("a fence outlives its stream"),
  FENCE_HAS_ONE_WAITER("several threads can await one fence"),
  FORGETTING_DESTROYS("a successor can take a stream over"),
  COPIES_ONLY_WITHIN_A_REGION("its buffers work under a real manager"),
  CLOSE_TAKES_THE_SUCCESSORS_MEMORY("its buffers survive a hot swap");

  final String rule;

  Flaw(String rule) {
    this.rule = rule;
  }
}
