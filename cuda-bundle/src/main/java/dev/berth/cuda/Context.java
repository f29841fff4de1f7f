package dev.berth.cuda;

import static jcuda.driver.CUresult.CUDA_ERROR_OUT_OF_MEMORY;
import static jcuda.driver.CUresult.CUDA_SUCCESS;

import dev.berth.BerthException;
import dev.berth.DeviceLostException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import jcuda.driver.CUcontext;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/**
 * Makes calls in one GPU's primary context from any thread, and leaves that thread's own context as
 * it was. Thread-safe.
 *
 * <p>The context is retained on first use and never released, as by the CUDA runtime. Its last
 * release would unload the application's kernels, say during an update of this bundle.
 */
final class Context {
  private final Hardware hardware;

  /** Written under this object's monitor. */
  private volatile @Nullable CUcontext retained;

  Context(Hardware hardware) {
    this.hardware = hardware;
  }

  Hardware hardware() {
    return hardware;
  }

  CUcontext handle() {
    CUcontext known = retained;
    return known != null ? known : retain();
  }

  /** Returns whether anyone in the process has started the context, so that it may have work. */
  boolean isActive() {
    int[] active = new int[1];
    check(
        "cuDevicePrimaryCtxGetState",
        Status.of(
            () -> JCudaDriver.cuDevicePrimaryCtxGetState(hardware.device(), new int[1], active)));
    return active[0] != 0;
  }

  /** Makes a call that must succeed. */
  void run(String function, IntSupplier call) {
    check(function, status(call));
  }

  /** Makes a call that takes memory, and returns false if there is not enough. */
  boolean tryRun(String function, IntSupplier call) {
    int status = status(call);
    if (status == CUDA_ERROR_OUT_OF_MEMORY) {
      return false;
    }
    check(function, status);
    return true;
  }

  /**
   * Returns the result of a call. A context is current on an operating-system thread, so the call
   * must do nothing on which a virtual thread could change its carrier: one call of JCuda is fine.
   */
  int status(IntSupplier call) {
    CUcontext context = handle();
    check("cuCtxPushCurrent", Status.of(() -> JCudaDriver.cuCtxPushCurrent(context)));
    try {
      return Status.of(call);
    } finally {
      // Fails only once the driver has shut down, which the call itself reports.
      Status.of(() -> JCudaDriver.cuCtxPopCurrent(new CUcontext()));
    }
  }

  /**
   * Runs work whose calls go through FFM. A method handle can wait for one of the JDK's locks as it
   * warms up, so a virtual thread hands such work to a thread that stays where it is.
   */
  static <T> T onPlatformThread(Supplier<T> work) {
    if (!Thread.currentThread().isVirtual()) {
      return work.get();
    }
    try {
      return CompletableFuture.supplyAsync(work, Thread.ofPlatform().name("berth-cuda")::start)
          .join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  void check(String function, int status) {
    if (status == CUDA_SUCCESS) {
      return;
    }
    String message = hardware.name() + ": " + function + " gave " + Status.name(status);
    if (Status.isSticky(status)) {
      throw new DeviceLostException(
          message
              + ". The cause can be earlier work; the GPU is unusable until the process restarts");
    }
    throw new BerthException(message);
  }

  private synchronized CUcontext retain() {
    if (retained == null) {
      CUcontext context = new CUcontext();
      check(
          "cuDevicePrimaryCtxRetain",
          Status.of(() -> JCudaDriver.cuDevicePrimaryCtxRetain(context, hardware.device())));
      retained = context;
    }
    return retained;
  }
}
