// Locking, fault injection, the tests' controls, devices and contexts.
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "stand_in.h"

#define DEFAULTS .capacity = 4L << 30, .gpus = GPUS, .version = 12060, .peers = 1, .virtual_memory = 1

State state = {DEFAULTS};
struct CUctx_st contexts[GPUS];

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t resumed = PTHREAD_COND_INITIALIZER;
static bool initialised;
static char first_violation[256];
static __thread CUcontext stack[16];
static __thread int depth;

static struct Function {
  char name[48];
  long calls, fail_at;
  CUresult result;
  bool sticks;
} functions[128];

// Finds an entry point's record by its name without the version suffix.
static struct Function *function_named(const char *name) {
  size_t length = strcspn(name, "_");
  struct Function *f = functions;
  while (f->name[0] && (strncmp(f->name, name, length) || f->name[length])) f++;
  memcpy(f->name, name, length);
  return f;
}

CUresult enter(const char *name, Needs needs) {
  pthread_mutex_lock(&mutex);
  run_due_work();
  if (needs >= NEEDS_INIT && !initialised)
    return violation(name, "cuInit comes first", CUDA_ERROR_NOT_INITIALIZED);
  if (needs == NEEDS_CONTEXT && !(depth && stack[depth - 1]->retains))
    return violation(name, "a context is current", CUDA_ERROR_INVALID_CONTEXT);
  struct Function *f = function_named(name);
  if (++f->calls == f->fail_at) {
    if (f->sticks && depth) stack[depth - 1]->sticky = f->result;
    return f->result;
  }
  return needs == NEEDS_CONTEXT ? stack[depth - 1]->sticky : CUDA_SUCCESS;
}

void leave(CUresult *unused) {
  (void)unused;
  pthread_mutex_unlock(&mutex);
}

CUresult violation(const char *function, const char *rule, CUresult result) {
  if (!state.violations++) snprintf(first_violation, sizeof first_violation, "%s requires: %s", function, rule);
  return result;
}

int current_gpu(void) { return gpu_of(stack[depth - 1]); }

int gpu_of(CUcontext context) {
  for (int gpu = 0; gpu < GPUS; gpu++)
    if (context == &contexts[gpu] && context->retains) return gpu;
  return -1;
}

void wait_for_resume(void) {
  state.waiting++;
  pthread_cond_wait(&resumed, &mutex);
  state.waiting--;
}

// The controls.

#define CONTROL() \
  __attribute__((cleanup(leave))) CUresult locked = (CUresult)pthread_mutex_lock(&mutex)

static long *figure_named(const char *name) {
  const struct {
    const char *name;
    long *value;
  } figures[] = {
      {"capacity", &state.capacity}, {"gpus", &state.gpus},
      {"version", &state.version}, {"peers", &state.peers},
      {"virtual memory", &state.virtual_memory}, {"used 0", &state.used[0]},
      {"used 1", &state.used[1]}, {"page-locked", &state.page_locked},
      {"reservations", &state.reservations}, {"streams", &state.streams},
      {"events", &state.events}, {"pageable copies", &state.pageable_copies},
      {"waiting", &state.waiting}, {"violations", &state.violations},
      {"retains 0", &contexts[0].retains}, {"sticky 0", &contexts[0].sticky},
      {"sticky 1", &contexts[1].sticky},
  };
  for (size_t i = 0; i < sizeof figures / sizeof *figures; i++)
    if (!strcmp(figures[i].name, name)) return figures[i].value;
  return &function_named(name)->calls;
}

// Returns a figure, or how often the entry point of that name was called.
long standInGet(const char *name) {
  CONTROL();
  return *figure_named(name);
}

void standInSet(const char *name, long value) {
  CONTROL();
  *figure_named(name) = value;
}

// Makes the nth call of a function from now fail; if it sticks, so does all later use of its context.
void standInFail(const char *name, long nth, int result, bool sticks) {
  CONTROL();
  struct Function *f = function_named(name);
  f->fail_at = f->calls + nth;
  f->result = (CUresult)result;
  f->sticks = sticks;
}

// Stops or restarts a stream's work. Whoever waits for a held stream blocks.
void standInHold(CUstream stream, bool held) {
  CONTROL();
  hold_stream(stream, held);
  pthread_cond_broadcast(&resumed);
}

const char *standInFirstViolation(void) { return first_violation; }

// Undoes settings, faults and holds, and zeroes the counts of calls. What is allocated stays.
void standInReset(void) {
  CONTROL();
  State fresh = {DEFAULTS};
  memcpy(&state, &fresh, offsetof(State, used));
  state.pageable_copies = state.violations = first_violation[0] = 0;
  memset(functions, 0, sizeof functions);
  for (int gpu = 0; gpu < GPUS; gpu++) contexts[gpu].sticky = CUDA_SUCCESS, contexts[gpu].peer_enabled = false;
  resume_all_streams();
  pthread_cond_broadcast(&resumed);
}

// Devices.

#define REQUIRE_DEVICE(device) REQUIRE(device >= 0 && device < state.gpus, CUDA_ERROR_INVALID_DEVICE)

CUresult cuDriverGetVersion(int *version) {
  ENTER(NEEDS_NOTHING);
  *version = state.version;
  return CUDA_SUCCESS;
}

CUresult cuInit(unsigned flags) {
  ENTER(NEEDS_NOTHING);
  REQUIRE(flags == 0, CUDA_ERROR_INVALID_VALUE);
  initialised = true;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetCount(int *count) {
  ENTER(NEEDS_INIT);
  *count = state.gpus;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
  ENTER(NEEDS_INIT);
  REQUIRE_DEVICE(ordinal);
  *device = ordinal;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetName(char *name, int length, CUdevice device) {
  ENTER(NEEDS_INIT);
  REQUIRE_DEVICE(device);
  snprintf(name, length, "Stand-in GPU %d", device);
  return CUDA_SUCCESS;
}

CUresult cuDeviceTotalMem_v2(size_t *bytes, CUdevice device) {
  ENTER(NEEDS_INIT);
  REQUIRE_DEVICE(device);
  *bytes = state.capacity;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
  ENTER(NEEDS_INIT);
  REQUIRE_DEVICE(device);
  REQUIRE(attribute == CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, CUDA_ERROR_INVALID_VALUE);
  *value = state.virtual_memory;
  return CUDA_SUCCESS;
}

CUresult cuDeviceCanAccessPeer(int *can, CUdevice device, CUdevice peer) {
  ENTER(NEEDS_INIT);
  REQUIRE_DEVICE(device);
  REQUIRE_DEVICE(peer);
  *can = state.peers && device != peer;
  return CUDA_SUCCESS;
}

// Contexts.

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
  ENTER(NEEDS_INIT);
  REQUIRE_DEVICE(device);
  contexts[device].retains++;
  *context = &contexts[device];
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRelease_v2(CUdevice device) {
  ENTER(NEEDS_INIT);
  REQUIRE_DEVICE(device);
  REQUIRE(contexts[device].retains > 0, CUDA_ERROR_INVALID_CONTEXT);
  contexts[device].retains--;
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned *flags, int *active) {
  ENTER(NEEDS_INIT);
  REQUIRE_DEVICE(device);
  *flags = 0;
  *active = contexts[device].retains > 0;
  return CUDA_SUCCESS;
}

CUresult cuCtxPushCurrent_v2(CUcontext context) {
  ENTER(NEEDS_INIT);
  REQUIRE(gpu_of(context) >= 0, CUDA_ERROR_INVALID_CONTEXT);
  REQUIRE(depth < 16, CUDA_ERROR_INVALID_VALUE);
  stack[depth++] = context;
  return CUDA_SUCCESS;
}

CUresult cuCtxPopCurrent_v2(CUcontext *context) {
  ENTER(NEEDS_INIT);
  REQUIRE(depth > 0, CUDA_ERROR_INVALID_CONTEXT);
  depth--;
  if (context) *context = stack[depth];
  return CUDA_SUCCESS;
}

CUresult cuCtxGetCurrent(CUcontext *context) {
  ENTER(NEEDS_INIT);
  *context = depth ? stack[depth - 1] : NULL;
  return CUDA_SUCCESS;
}

CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned flags) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE(flags == 0, CUDA_ERROR_INVALID_VALUE);
  REQUIRE(gpu_of(peer) == 1 - current_gpu(), CUDA_ERROR_INVALID_CONTEXT);
  REQUIRE(state.peers, CUDA_ERROR_PEER_ACCESS_UNSUPPORTED);
  CUcontext self = &contexts[current_gpu()];
  if (self->peer_enabled) return CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED;
  self->peer_enabled = true;
  return CUDA_SUCCESS;
}
