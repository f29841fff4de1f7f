package dev.berth.cuda;

import java.util.Set;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import jcuda.CudaException;
import jcuda.driver.CUresult;

/** The meaning of a {@code CUresult}. */
final class Status {
  /** The errors after which a context runs nothing more. Some are newer than JCuda's names. */
  private static final Set<Integer> STICKY =
      Set.of(
          CUresult.CUDA_ERROR_DEINITIALIZED,
          CUresult.CUDA_ERROR_ECC_UNCORRECTABLE,
          CUresult.CUDA_ERROR_NVLINK_UNCORRECTABLE,
          226, // CUDA_ERROR_CONTAINED
          CUresult.CUDA_ERROR_ILLEGAL_ADDRESS,
          CUresult.CUDA_ERROR_LAUNCH_TIMEOUT,
          CUresult.CUDA_ERROR_CONTEXT_IS_DESTROYED,
          CUresult.CUDA_ERROR_ASSERT,
          CUresult.CUDA_ERROR_HARDWARE_STACK_ERROR,
          CUresult.CUDA_ERROR_ILLEGAL_INSTRUCTION,
          CUresult.CUDA_ERROR_MISALIGNED_ADDRESS,
          CUresult.CUDA_ERROR_INVALID_ADDRESS_SPACE,
          CUresult.CUDA_ERROR_INVALID_PC,
          CUresult.CUDA_ERROR_LAUNCH_FAILED,
          721, // CUDA_ERROR_TENSOR_MEMORY_LEAK
          810, // CUDA_ERROR_MPS_CLIENT_TERMINATED
          911); // CUDA_ERROR_EXTERNAL_DEVICE

  private Status() {}

  /**
   * Returns the result of a call. An application that shares JCuda may have turned on its global
   * switch for exceptions, which then carry only the result's name.
   */
  static int of(IntSupplier call) {
    try {
      return call.getAsInt();
    } catch (CudaException e) {
      return IntStream.rangeClosed(1, CUresult.CUDA_ERROR_UNKNOWN)
          .filter(status -> CUresult.stringFor(status).equals(e.getMessage()))
          .findFirst()
          .orElse(CUresult.CUDA_ERROR_UNKNOWN);
    }
  }

  static boolean isSticky(int status) {
    return STICKY.contains(status);
  }

  static String name(int status) {
    String name = CUresult.stringFor(status);
    return name.startsWith("CUDA_") ? name + " (" + status + ")" : "CUDA error " + status;
  }
}
