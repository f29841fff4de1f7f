package dev.berth;

import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** What a listing shows of a buffer, at one moment. Immutable; it holds no count. */
@ProviderType
public interface BufferInfo {
  /** Returns a number that no other buffer of the pool ever has. */
  long id();

  /** Returns the pool's name. */
  String pool();

  /** Returns the path of the allocator that it counts against. */
  String allocator();

  /** Returns the device that holds the bytes, or that last held them if they are spilled. */
  DeviceInfo device();

  /** Returns the size as requested. */
  long size();

  /** Returns the count; 0 if only pins keep the bytes. */
  int refCount();

  /** Returns the number of open pins, including reads and writes under way. */
  int pins();

  /** Returns whether the bytes are in host memory or a file rather than on the device. */
  boolean isSpilled();

  /** Returns the label given by {@link Request#tagged}. */
  Optional<String> tag();
}
