package dev.berth;

import org.osgi.annotation.versioning.ProviderType;

/**
 * Something that lives while its count is above 0. The count starts at 1 and never rises from 0.
 *
 * <p>Any thread may call any method. After the last release, all but {@link #refCount()} throw
 * {@link IllegalStateException}; so does releasing more than the count, or raising it past
 * 2<sup>24</sup> - 1, which changes nothing.
 */
@ProviderType
public interface RefCounted {
  /** Returns the count, which is 0 after the last release. */
  int refCount();

  /** Raises the count by one, and returns this. */
  RefCounted retain();

  /**
   * Raises the count, and returns this.
   *
   * @throws IllegalArgumentException if {@code n} is below 1
   */
  RefCounted retain(int n);

  /** Lowers the count by one, and returns whether that was the last. */
  boolean release();

  /**
   * Lowers the count, and returns whether it reached 0.
   *
   * @throws IllegalArgumentException if {@code n} is below 1
   */
  boolean release(int n);

  /**
   * Replaces the count, say with the number of a tensor's readers. 0 is the last release.
   *
   * @throws IllegalArgumentException if {@code n} is negative
   */
  void setRefCount(int n);
}
