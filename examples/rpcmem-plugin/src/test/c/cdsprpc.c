/* A stand-in for libcdsprpc.so: page-aligned host memory, at most 400 MiB a call. */
#include <stdint.h>
#include <stdlib.h>

void *rpcmem_alloc(int heap, uint32_t flags, int size) {
  void *memory = NULL;
  if (heap != 25 || flags != 1 || size <= 0 || size > 400 << 20) {
    return NULL;
  }
  return posix_memalign(&memory, 4096, (size_t)size) == 0 ? memory : NULL;
}

void rpcmem_free(void *memory) { free(memory); }
