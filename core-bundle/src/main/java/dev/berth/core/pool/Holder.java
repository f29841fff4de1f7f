package dev.berth.core.pool;

import dev.berth.core.account.Account;

/** An allocator that the application holds: one account of one pool. */
public interface Holder {
  /** Returns the account that it charges. */
  Account account();
}
