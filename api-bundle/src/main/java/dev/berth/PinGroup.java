package dev.berth;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** Pins that were taken together. Whoever took them closes the group; each follows {@link Pin}. */
@ProviderType
public interface PinGroup extends AutoCloseable {
  /** Returns the pins, in the order of their buffers. */
  List<Pin> pins();

  /** Closes every pin, even if one throws, and then throws the first failure. */
  @Override
  void close();
}
