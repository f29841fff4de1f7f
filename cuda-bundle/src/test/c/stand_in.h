// A strict stand-in for libcuda.so.1, for tests on machines without a GPU.
//
// It has two GPUs whose addresses the host cannot touch, runs stream work late, and counts each
// breach of the driver's documented rules as a violation. One mutex guards all of its state.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "driver_api.h"

#define GPUS 2
#define GRANULE (2ULL << 20)

struct CUctx_st {
  long retains, sticky;
  bool peer_enabled;
};

// What tests can change through standInSet, and read through standInGet.
typedef struct {
  long capacity, gpus, version, peers, virtual_memory;
  long used[GPUS], page_locked, reservations, streams, events;
  long pageable_copies, waiting, violations;
} State;

extern State state;
extern struct CUctx_st contexts[GPUS];

// core.c
typedef enum { NEEDS_NOTHING, NEEDS_INIT, NEEDS_CONTEXT } Needs;
CUresult enter(const char *function, Needs needs);
void leave(CUresult *);
CUresult violation(const char *function, const char *rule, CUresult result);
int current_gpu(void);
int gpu_of(CUcontext context);
void wait_for_resume(void);

// Starts an entry point: locks until it returns, and applies injected and sticky errors.
#define ENTER(needs)                                                        \
  __attribute__((cleanup(leave))) CUresult entered = enter(__func__, needs); \
  if (entered != CUDA_SUCCESS) return entered

#define REQUIRE(condition, result) \
  if (!(condition)) return violation(__func__, #condition, result)

// memory.c
unsigned char *device_bytes(int gpu, CUdeviceptr address, size_t *contiguous);
bool is_accessible(int gpu, CUdeviceptr address, size_t size);
int owner_of(CUdeviceptr address);
bool is_device_address(uintptr_t address);
bool is_page_locked(const void *address, size_t size);

// streams.c
typedef struct Work {
  void (*run)(const struct Work *);
  int gpu;
  uintptr_t to, from;
  size_t size;
  union {
    unsigned char byte;
    float factor;
  };
  long ticket, due;
  struct Work *next;
} Work;
CUresult enqueue(const char *function, CUstream stream, Work work);
void run_due_work(void);
bool is_in_use(uintptr_t address, size_t size);
void hold_stream(CUstream stream, bool held);
void resume_all_streams(void);
