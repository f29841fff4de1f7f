package dev.berth.core.account;

import dev.berth.AllocatorStats;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A node in a pool's tree of books. Thread-safe. */
public abstract sealed class Account permits Ledger, ChildAccount {
  final Books books;
  private final String path;

  /** Those that are open or still hold buffers. Guarded by this. */
  private final Set<ChildAccount> children = new LinkedHashSet<>(0);

  private volatile boolean open = true;

  Account(String path, Books books) {
    this.path = path;
    this.books = books;
  }

  /** Returns the names from the pool down to here. */
  public final String path() {
    return path;
  }

  /** Returns the figures of this account and all below it. */
  public final AllocatorStats stats() {
    return books.stats(path);
  }

  /** Changes the limit; lowering it only refuses new charges. */
  public final void setLimit(long limit) {
    books.setLimit(checkedLimit(limit));
  }

  /** Does not count a request that was charged here, refused elsewhere and credited again. */
  public final void retract() {
    books.retract();
  }

  /**
   * Returns the account, this or one above, whose limit a charge of that size would pass. It lets a
   * request fail before it disturbs anyone; the charge itself checks again.
   */
  public abstract @Nullable Account obstacleTo(long size);

  /** Returns whether this is {@code other} or below it. */
  public abstract boolean isWithin(Account other);

  /** Opens an account below this one. */
  public final synchronized ChildAccount openChild(String name, long limit) {
    requireOpen();
    if (name.isBlank() || name.contains("/")) {
      throw new IllegalArgumentException(
          "An allocator's name is '" + name + "', but must not be blank or contain '/'");
    }
    ChildAccount child = new ChildAccount(this, name, checkedLimit(limit));
    children.add(child);
    return child;
  }

  /** Returns the accounts directly below. */
  public final synchronized List<ChildAccount> children() {
    return List.copyOf(children);
  }

  /** Returns this account and all below it, parents first. */
  public final List<Account> tree() {
    List<Account> tree = new ArrayList<>();
    Deque<Account> pending = new ArrayDeque<>(List.of(this));
    while (!pending.isEmpty()) {
      Account next = pending.pop();
      tree.add(next);
      next.children().reversed().forEach(pending::push);
    }
    return tree;
  }

  /** Returns whether requests are still taken. */
  public final boolean isOpen() {
    return open;
  }

  /** Throws unless requests are still taken. */
  public final void requireOpen() {
    if (!open) {
      throw new IllegalStateException(
          "Allocator " + path + " is closed; its buffers stay valid, but it gives no new ones");
    }
  }

  /** Closes this account and all below it, and returns whether it was open. */
  public boolean close() {
    synchronized (this) {
      if (!open) {
        return false;
      }
      open = false;
    }
    children().forEach(Account::close);
    return true;
  }

  final synchronized void forget(ChildAccount child) {
    children.remove(child);
  }

  private static long checkedLimit(long limit) {
    if (limit < 0) {
      throw new IllegalArgumentException("The limit is " + limit + ", but must be 0 or more bytes");
    }
    return limit;
  }
}
