// Copies, fills and one kernel. Their ranges are checked when they are queued; memory.c refuses to
// take a range away until they have run.
#include <string.h>

#include "stand_in.h"

// Returns the host's view of the start of a range, and shortens the size to what is contiguous.
static unsigned char *locate(int gpu, uintptr_t address, size_t *size) {
  if (!is_device_address(address)) return (unsigned char *)address;
  size_t contiguous;
  unsigned char *bytes = device_bytes(gpu, address, &contiguous);
  if (bytes && contiguous < *size) *size = contiguous;
  if (!bytes) contexts[gpu].sticky = CUDA_ERROR_ILLEGAL_ADDRESS;
  return bytes;
}

static void copy(const Work *work) {
  for (size_t done = 0, step; (step = work->size - done); done += step) {
    unsigned char *to = locate(work->gpu, work->to + done, &step);
    unsigned char *from = locate(work->gpu, work->from + done, &step);
    if (!to || !from) return;
    memcpy(to, from, step);
  }
}

static void fill(const Work *work) {
  for (size_t done = 0, step; (step = work->size - done); done += step) {
    unsigned char *to = locate(work->gpu, work->to + done, &step);
    if (!to) return;
    memset(to, work->byte, step);
  }
}

static void saxpy(const Work *work) {
  for (size_t done = 0, step = sizeof(float); done < work->size; done += sizeof(float)) {
    float *y = (float *)locate(work->gpu, work->to + done, &step);
    float *x = (float *)locate(work->gpu, work->from + done, &step);
    if (!x || !y) return;
    *y += work->factor * *x;
  }
}

#define REQUIRE_ACCESS(address, size) REQUIRE(is_accessible(current_gpu(), address, size), CUDA_ERROR_INVALID_VALUE)

CUresult cuMemcpyHtoDAsync_v2(CUdeviceptr to, const void *from, size_t size, CUstream stream) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE_ACCESS(to, size);
  REQUIRE(from && !is_device_address((uintptr_t)from), CUDA_ERROR_INVALID_VALUE);
  state.pageable_copies += !is_page_locked(from, size);
  return enqueue(__func__, stream, (Work){.run = copy, .to = to, .from = (uintptr_t)from, .size = size});
}

CUresult cuMemcpyDtoHAsync_v2(void *to, CUdeviceptr from, size_t size, CUstream stream) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE_ACCESS(from, size);
  REQUIRE(to && !is_device_address((uintptr_t)to), CUDA_ERROR_INVALID_VALUE);
  state.pageable_copies += !is_page_locked(to, size);
  return enqueue(__func__, stream, (Work){.run = copy, .to = (uintptr_t)to, .from = from, .size = size});
}

CUresult cuMemcpyDtoDAsync_v2(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE_ACCESS(to, size);
  REQUIRE_ACCESS(from, size);
  REQUIRE(to + size <= from || from + size <= to, CUDA_ERROR_INVALID_VALUE);
  return enqueue(__func__, stream, (Work){.run = copy, .to = to, .from = from, .size = size});
}

// The real one goes through the host where it has no access; here that is a mistake.
CUresult cuMemcpyPeerAsync(CUdeviceptr to, CUcontext to_context, CUdeviceptr from, CUcontext from_context,
                           size_t size, CUstream stream) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE(owner_of(to) >= 0 && gpu_of(to_context) == owner_of(to), CUDA_ERROR_INVALID_CONTEXT);
  REQUIRE(owner_of(from) >= 0 && gpu_of(from_context) == owner_of(from), CUDA_ERROR_INVALID_CONTEXT);
  if (to_context->sticky) return to_context->sticky;
  for (int gpu = 0; gpu < GPUS; gpu++)
    REQUIRE(is_accessible(gpu, to, size) && is_accessible(gpu, from, size), CUDA_ERROR_INVALID_VALUE);
  return enqueue(__func__, stream, (Work){.run = copy, .to = to, .from = from, .size = size});
}

CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t size, CUstream stream) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE_ACCESS(to, size);
  return enqueue(__func__, stream, (Work){.run = fill, .to = to, .size = size, .byte = value});
}

// No PTX is run. A module that declares saxpy(int n, float a, float *x, float *y) gets the one above.
static struct CUmod_st {
  bool has_saxpy;
} modules[] = {{false}, {true}};

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
  ENTER(NEEDS_CONTEXT);
  *module = &modules[strstr(image, ".entry saxpy(") != NULL];
  return CUDA_SUCCESS;
}

CUresult cuModuleUnload(CUmodule module) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE(module, CUDA_ERROR_INVALID_HANDLE);
  return CUDA_SUCCESS;
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
  ENTER(NEEDS_CONTEXT);
  *function = (CUfunction)module;
  return module->has_saxpy && !strcmp(name, "saxpy") ? CUDA_SUCCESS : CUDA_ERROR_NOT_FOUND;
}

CUresult cuLaunchKernel(CUfunction function, unsigned blocks, unsigned blocks_y, unsigned blocks_z,
                        unsigned threads, unsigned threads_y, unsigned threads_z, unsigned shared_bytes,
                        CUstream stream, void **arguments, void **extra) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE(function == (CUfunction)&modules[true], CUDA_ERROR_INVALID_HANDLE);
  REQUIRE(blocks > 0 && threads > 0 && threads <= 1024 && arguments && !extra, CUDA_ERROR_INVALID_VALUE);
  REQUIRE(blocks_y * blocks_z * threads_y * threads_z == 1 && !shared_bytes, CUDA_ERROR_INVALID_VALUE);
  size_t count = *(int *)arguments[0], launched = (size_t)blocks * threads;
  // As on a GPU, a bad pointer shows only when the kernel runs.
  return enqueue(__func__, stream,
                 (Work){.run = saxpy,
                        .size = sizeof(float) * (count < launched ? count : launched),
                        .factor = *(float *)arguments[1],
                        .from = *(CUdeviceptr *)arguments[2],
                        .to = *(CUdeviceptr *)arguments[3]});
}
