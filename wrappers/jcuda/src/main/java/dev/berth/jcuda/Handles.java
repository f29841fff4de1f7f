package dev.berth.jcuda;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import jcuda.NativePointerObject;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmemGenericAllocationHandle;
import jcuda.driver.CUstream;

/**
 * Makes JCuda's objects from the driver's handles and back, which JCuda itself does not offer. An
 * object made here owns nothing. Any thread may call these methods, with or without a driver.
 */
public final class Handles {
  private static final VarHandle VALUE = findValue();

  private Handles() {}

  /** Returns a pointer to device memory or native host memory. */
  public static CUdeviceptr pointer(long address) {
    return holding(new CUdeviceptr(), address);
  }

  /** Returns the stream with that handle. */
  public static CUstream stream(long handle) {
    return holding(new CUstream(), handle);
  }

  /** Returns the context with that handle. */
  public static CUcontext context(long handle) {
    return holding(new CUcontext(), handle);
  }

  /** Returns the physical allocation with that handle. */
  public static CUmemGenericAllocationHandle allocation(long handle) {
    return holding(new CUmemGenericAllocationHandle(), handle);
  }

  /** Returns the handle that the driver put in an object; for a pointer, without any offset. */
  public static long valueOf(NativePointerObject object) {
    return (long) VALUE.get(object);
  }

  private static <T extends NativePointerObject> T holding(T object, long value) {
    VALUE.set((NativePointerObject) object, value);
    return object;
  }

  private static VarHandle findValue() {
    try {
      return MethodHandles.privateLookupIn(NativePointerObject.class, MethodHandles.lookup())
          .findVarHandle(NativePointerObject.class, "nativePointer", long.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This version of JCuda keeps its handles elsewhere", e);
    }
  }
}
