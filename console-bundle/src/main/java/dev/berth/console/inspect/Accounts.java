package dev.berth.console.inspect;

import dev.berth.admin.Admin;
import dev.berth.console.command.CommandFailure;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Selects accounts by their paths. */
final class Accounts {
  private Accounts() {}

  /** Accepts the path of an account and of all below it, or every path if it is null. */
  static Predicate<String> within(Admin admin, @Nullable String account) {
    if (account == null) {
      return _ -> true;
    }
    if (admin.allocators().stream().noneMatch(stats -> stats.name().equals(account))) {
      throw CommandFailure.badInput("no pool or account '" + account + "'; `top` lists them");
    }
    return path -> path.equals(account) || path.startsWith(account + "/");
  }
}
