package dev.berth.core.lock;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Finds the handles of atomic fields. */
public final class Fields {
  private Fields() {}

  /** Returns the handle of a field of the class that made the lookup. */
  public static VarHandle handle(MethodHandles.Lookup lookup, String name, Class<?> type) {
    try {
      return lookup.findVarHandle(lookup.lookupClass(), name, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(lookup.lookupClass() + " has no field " + name, e);
    }
  }
}
