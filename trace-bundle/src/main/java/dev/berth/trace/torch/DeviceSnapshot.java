package dev.berth.trace.torch;

import java.util.List;
import java.util.Set;

/**
 * What a snapshot says of one device, as it says it.
 *
 * @param history the entries, which may begin late and have holes
 * @param segments the segments when the snapshot was taken, each as the step that would add it
 * @param blocks the blocks that were live then, each as the step that would allocate it
 * @param awaitingFree the addresses of those blocks that the program had already let go
 * @param otherDevices the devices that also have a history
 */
record DeviceSnapshot(
    int device,
    List<Step> history,
    List<Step> segments,
    List<Step> blocks,
    Set<Long> awaitingFree,
    List<Integer> otherDevices) {}
