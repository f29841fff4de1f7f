// Streams and events. Work never runs when it is queued: only once someone waits for it, or in the
// first call after its delay. Streams are ordered with no other, not even the default stream.
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "stand_in.h"

#define DELAY_NANOS 20000000L
#define LAST_DEFAULT_HANDLE 2

struct CUstream_st {
  int gpu;
  bool destroyed;
  long held_in;            // the epoch in which it was held
  long queued, completed;  // tickets
  Work *first, *last;
  CUstream next_busy;
};

struct CUevent_st {
  int gpu;
  bool destroyed;
  CUstream stream;
  long ticket;
};

// Handles are never freed, so that a stale one is recognised. One below this was never made.
#define IS_POINTER(handle) ((uintptr_t)(handle) > 4096)

static struct CUstream_st default_streams[GPUS] = {{.gpu = 0}, {.gpu = 1}};
static CUstream busy;  // the streams that have work
static long epoch = 1;

static long now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000L + time.tv_nsec;
}

static CUstream resolve(CUstream stream) {
  if ((uintptr_t)stream <= LAST_DEFAULT_HANDLE) return &default_streams[current_gpu()];
  return IS_POINTER(stream) && !stream->destroyed ? stream : NULL;
}

static void run_first(CUstream stream) {
  Work *work = stream->first;
  if (!contexts[stream->gpu].sticky) work->run(work);
  stream->completed = work->ticket;
  stream->first = work->next;
  free(work);
  if (stream->first) return;
  CUstream *link = &busy;
  while (*link != stream) link = &(*link)->next_busy;
  *link = stream->next_busy;
}

static CUresult run_until(CUstream stream, long ticket) {
  while (stream->completed < ticket) {
    if (stream->held_in == epoch) wait_for_resume();
    else run_first(stream);
  }
  return contexts[stream->gpu].sticky;
}

void run_due_work(void) {
  for (CUstream stream = busy, next; stream; stream = next) {
    next = stream->next_busy;
    while (stream->first && stream->held_in != epoch && stream->first->due <= now()) run_first(stream);
  }
}

CUresult enqueue(const char *function, CUstream handle, Work work) {
  CUstream stream = resolve(handle);
  if (!stream || stream->gpu != current_gpu())
    return violation(function, "a live stream of the current context", CUDA_ERROR_INVALID_HANDLE);
  work.gpu = stream->gpu;
  work.ticket = ++stream->queued;
  work.due = now() + DELAY_NANOS;
  Work *added = memcpy(malloc(sizeof work), &work, sizeof work);
  if (stream->first) {
    stream->last->next = added;
  } else {
    stream->first = added;
    stream->next_busy = busy;
    busy = stream;
  }
  stream->last = added;
  return CUDA_SUCCESS;
}

static bool overlaps(uintptr_t a, size_t a_size, uintptr_t b, size_t b_size) {
  return a && a < b + b_size && b < a + a_size;
}

bool is_in_use(uintptr_t address, size_t size) {
  for (CUstream stream = busy; stream; stream = stream->next_busy)
    for (Work *work = stream->first; work; work = work->next)
      if (overlaps(work->to, work->size, address, size) || overlaps(work->from, work->size, address, size))
        return true;
  return false;
}

void hold_stream(CUstream stream, bool held) { stream->held_in = held ? epoch : 0; }

void resume_all_streams(void) { epoch++; }

CUresult cuStreamCreate(CUstream *stream, unsigned flags) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE(flags <= CU_STREAM_NON_BLOCKING, CUDA_ERROR_INVALID_VALUE);
  *stream = calloc(1, sizeof **stream);
  (*stream)->gpu = current_gpu();
  state.streams++;
  return CUDA_SUCCESS;
}

CUresult cuStreamDestroy_v2(CUstream stream) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE(IS_POINTER(stream) && !stream->destroyed, CUDA_ERROR_INVALID_HANDLE);
  stream->destroyed = true;
  state.streams--;
  return CUDA_SUCCESS;
}

CUresult cuStreamGetCtx(CUstream stream, CUcontext *context) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE(resolve(stream), CUDA_ERROR_INVALID_HANDLE);
  *context = &contexts[resolve(stream)->gpu];
  return CUDA_SUCCESS;
}

CUresult cuStreamSynchronize(CUstream stream) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE(resolve(stream), CUDA_ERROR_INVALID_HANDLE);
  return run_until(resolve(stream), resolve(stream)->queued);
}

CUresult cuCtxSynchronize(void) {
  ENTER(NEEDS_CONTEXT);
  long start = now();
  for (CUstream stream = busy; stream;) {
    if (stream->gpu == current_gpu() && stream->first->due - DELAY_NANOS <= start) {
      run_until(stream, stream->queued);
      stream = busy;
    } else {
      stream = stream->next_busy;
    }
  }
  return contexts[current_gpu()].sticky;
}

CUresult cuEventCreate(CUevent *event, unsigned flags) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE(!(flags & ~(CU_EVENT_BLOCKING_SYNC | CU_EVENT_DISABLE_TIMING)), CUDA_ERROR_INVALID_VALUE);
  *event = calloc(1, sizeof **event);
  (*event)->gpu = current_gpu();
  state.events++;
  return CUDA_SUCCESS;
}

#define REQUIRE_EVENT(event) REQUIRE(IS_POINTER(event) && !event->destroyed, CUDA_ERROR_INVALID_HANDLE)

CUresult cuEventRecord(CUevent event, CUstream stream) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE_EVENT(event);
  REQUIRE(resolve(stream) && resolve(stream)->gpu == event->gpu, CUDA_ERROR_INVALID_HANDLE);
  event->stream = resolve(stream);
  event->ticket = event->stream->queued;
  return CUDA_SUCCESS;
}

CUresult cuEventQuery(CUevent event) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE_EVENT(event);
  return event->stream && event->stream->completed < event->ticket ? CUDA_ERROR_NOT_READY : CUDA_SUCCESS;
}

CUresult cuEventSynchronize(CUevent event) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE_EVENT(event);
  return event->stream ? run_until(event->stream, event->ticket) : CUDA_SUCCESS;
}

CUresult cuEventDestroy_v2(CUevent event) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE_EVENT(event);
  event->destroyed = true;
  state.events--;
  return CUDA_SUCCESS;
}
