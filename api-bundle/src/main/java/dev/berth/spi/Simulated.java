package dev.berth.spi;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * The mark of a device whose addresses have no bytes behind them. The core copies nothing when it
 * moves or spills such buffers, and takes no host memory for them.
 */
@ConsumerType
public interface Simulated {}
