// Device memory, virtual memory and page-locked host memory.
#define _GNU_SOURCE
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "stand_in.h"

// Device addresses lie above all that a process can map, and are never used twice.
#define FIRST_ADDRESS (1ULL << 50)
#define GARBAGE 0xdeadbeefULL

typedef struct {
  unsigned char *bytes;
  size_t size;
  int gpu, references;
  bool released;
} Physical;

typedef struct {
  uintptr_t start;
  size_t size;
  Physical *memory;
  bool is_mapping;
  unsigned granted;  // a bit for each GPU
} Span;

static void *backed, *reserved, *page_locked;  // search trees of spans
static uintptr_t next_address = FIRST_ADDRESS;

static int compare(const void *left, const void *right) {
  const Span *a = left, *b = right;
  return a->start + a->size <= b->start ? -1 : b->start + b->size <= a->start;
}

// Returns one of the spans that overlap a range.
static Span *find(void **tree, uintptr_t start, size_t size) {
  Span **found = tfind(&(Span){.start = start, .size = size}, tree, compare);
  return found ? *found : NULL;
}

static bool covers(const Span *span, uintptr_t start, size_t size) {
  return span && start >= span->start && start + size <= span->start + span->size;
}

static void add(void **tree, Span span) {
  tsearch(memcpy(malloc(sizeof span), &span, sizeof span), tree, compare);
}

static void drop(void **tree, Span *span) {
  tdelete(span, tree, compare);
  free(span);
}

// Aligns no better than asked, to catch whoever counts on more.
static uintptr_t take_addresses(size_t size, size_t alignment) {
  uintptr_t start = ((next_address + 2 * alignment - 1) & -(2 * alignment)) + alignment;
  next_address = start + size;
  return start;
}

static unsigned char *fresh_bytes(size_t size) {
  void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  // New memory is not cleared. Spoiling all of it would make it resident.
  return bytes == MAP_FAILED ? NULL : memset(bytes, 0xa5, size < 4096 ? size : 4096);
}

static Physical *create(int gpu, size_t size) {
  if (state.used[gpu] > state.capacity || size > (size_t)(state.capacity - state.used[gpu])) return NULL;
  Physical memory = {.bytes = fresh_bytes(size), .size = size, .gpu = gpu, .references = 1};
  if (!memory.bytes) return NULL;
  state.used[gpu] += size;
  return memcpy(malloc(sizeof memory), &memory, sizeof memory);
}

static void unreference(Physical *memory) {
  if (--memory->references) return;
  state.used[memory->gpu] -= memory->size;
  munmap(memory->bytes, memory->size);
  free(memory);
}

unsigned char *device_bytes(int gpu, CUdeviceptr address, size_t *contiguous) {
  Span *span = find(&backed, address, 1);
  if (!span) return NULL;
  bool reaches = span->is_mapping ? span->granted >> gpu & 1 : span->memory->gpu == gpu || contexts[gpu].peer_enabled;
  *contiguous = span->start + span->size - address;
  return reaches ? span->memory->bytes + (address - span->start) : NULL;
}

bool is_accessible(int gpu, CUdeviceptr address, size_t size) {
  for (size_t done = 0, step; done < size; done += step)
    if (!device_bytes(gpu, address + done, &step)) return false;
  return true;
}

int owner_of(CUdeviceptr address) {
  Span *span = find(&backed, address, 1);
  return span ? span->memory->gpu : -1;
}

bool is_device_address(uintptr_t address) { return address >= FIRST_ADDRESS; }

bool is_page_locked(const void *address, size_t size) {
  return covers(find(&page_locked, (uintptr_t)address, size), (uintptr_t)address, size);
}

CUresult cuMemGetInfo_v2(size_t *free_bytes, size_t *total) {
  ENTER(NEEDS_CONTEXT);
  *free_bytes = state.capacity - state.used[current_gpu()];
  *total = state.capacity;
  return CUDA_SUCCESS;
}

CUresult cuMemAlloc_v2(CUdeviceptr *address, size_t size) {
  *address = GARBAGE;
  ENTER(NEEDS_CONTEXT);
  REQUIRE(size > 0, CUDA_ERROR_INVALID_VALUE);
  Physical *memory = create(current_gpu(), size);
  if (!memory) return CUDA_ERROR_OUT_OF_MEMORY;
  *address = take_addresses(size, 256);
  add(&backed, (Span){.start = *address, .size = size, .memory = memory});
  return CUDA_SUCCESS;
}

// The real one may wait for pending work, but does not promise to.
CUresult cuMemFree_v2(CUdeviceptr address) {
  ENTER(NEEDS_CONTEXT);
  Span *span = find(&backed, address, 1);
  REQUIRE(span && span->start == address && !span->is_mapping, CUDA_ERROR_INVALID_VALUE);
  REQUIRE(!is_in_use(address, span->size), CUDA_ERROR_INVALID_VALUE);
  unreference(span->memory);
  drop(&backed, span);
  return CUDA_SUCCESS;
}

// These two have no pool and no stream order: they only let the benchmark be tried.
CUresult cuMemAllocAsync(CUdeviceptr *address, size_t size, CUstream stream) {
  (void)stream;
  return cuMemAlloc_v2(address, size);
}

CUresult cuMemFreeAsync(CUdeviceptr address, CUstream stream) {
  (void)stream;
  return cuMemFree_v2(address);
}

CUresult cuMemHostAlloc(void **address, size_t size, unsigned flags) {
  *address = (void *)GARBAGE;
  ENTER(NEEDS_CONTEXT);
  REQUIRE(size > 0, CUDA_ERROR_INVALID_VALUE);
  REQUIRE(!(flags & ~(CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP)), CUDA_ERROR_INVALID_VALUE);
  unsigned char *bytes = fresh_bytes(size);
  if (!bytes) return CUDA_ERROR_OUT_OF_MEMORY;
  add(&page_locked, (Span){.start = (uintptr_t)bytes, .size = size});
  state.page_locked += size;
  *address = bytes;
  return CUDA_SUCCESS;
}

CUresult cuMemFreeHost(void *address) {
  ENTER(NEEDS_CONTEXT);
  Span *span = find(&page_locked, (uintptr_t)address, 1);
  REQUIRE(span && span->start == (uintptr_t)address, CUDA_ERROR_INVALID_VALUE);
  REQUIRE(!is_in_use(span->start, span->size), CUDA_ERROR_INVALID_VALUE);
  state.page_locked -= span->size;
  munmap(address, span->size);
  drop(&page_locked, span);
  return CUDA_SUCCESS;
}

static bool is_gpu(CUmemLocation location) {
  return location.type == CU_MEM_LOCATION_TYPE_DEVICE && location.id >= 0 && location.id < state.gpus;
}

static bool is_plain(const CUmemAllocationProp *p) {
  return p->type == CU_MEM_ALLOCATION_TYPE_PINNED && !p->requestedHandleTypes && is_gpu(p->location) &&
         !p->win32HandleMetaData && !memcmp(&p->allocFlags, (char[8]){0}, 8);
}

// The manual does not ask for a current context in these calls, but no driver refuses one.
#define ENTER_VIRTUAL_MEMORY() \
  ENTER(NEEDS_CONTEXT);        \
  REQUIRE(state.virtual_memory, CUDA_ERROR_NOT_SUPPORTED)

CUresult cuMemGetAllocationGranularity(size_t *granularity, const CUmemAllocationProp *properties,
                                       CUmemAllocationGranularity_flags option) {
  ENTER_VIRTUAL_MEMORY();
  REQUIRE(is_plain(properties), CUDA_ERROR_INVALID_VALUE);
  REQUIRE((unsigned)option <= CU_MEM_ALLOC_GRANULARITY_RECOMMENDED, CUDA_ERROR_INVALID_VALUE);
  *granularity = GRANULE;
  return CUDA_SUCCESS;
}

CUresult cuMemAddressReserve(CUdeviceptr *address, size_t size, size_t alignment, CUdeviceptr hint,
                             unsigned long long flags) {
  *address = GARBAGE;
  ENTER_VIRTUAL_MEMORY();
  REQUIRE(size > 0 && size % GRANULE == 0 && hint % GRANULE == 0, CUDA_ERROR_INVALID_VALUE);
  REQUIRE((alignment & (alignment - 1)) == 0 && flags == 0, CUDA_ERROR_INVALID_VALUE);
  if (size >= 1ULL << 46) return CUDA_ERROR_OUT_OF_MEMORY;
  *address = take_addresses(size, alignment > GRANULE ? alignment : GRANULE);
  add(&reserved, (Span){.start = *address, .size = size});
  state.reservations++;
  return CUDA_SUCCESS;
}

CUresult cuMemAddressFree(CUdeviceptr address, size_t size) {
  ENTER_VIRTUAL_MEMORY();
  Span *range = find(&reserved, address, 1);
  REQUIRE(range && range->start == address && range->size == size, CUDA_ERROR_INVALID_VALUE);
  REQUIRE(!find(&backed, address, size), CUDA_ERROR_INVALID_VALUE);
  drop(&reserved, range);
  state.reservations--;
  return CUDA_SUCCESS;
}

CUresult cuMemCreate(CUmemGenericAllocationHandle *handle, size_t size, const CUmemAllocationProp *properties,
                     unsigned long long flags) {
  *handle = GARBAGE;
  ENTER_VIRTUAL_MEMORY();
  REQUIRE(size > 0 && size % GRANULE == 0 && flags == 0, CUDA_ERROR_INVALID_VALUE);
  REQUIRE(is_plain(properties), CUDA_ERROR_INVALID_VALUE);
  Physical *memory = create(properties->location.id, size);
  if (!memory) return CUDA_ERROR_OUT_OF_MEMORY;
  *handle = (uintptr_t)memory;
  return CUDA_SUCCESS;
}

CUresult cuMemRelease(CUmemGenericAllocationHandle handle) {
  ENTER_VIRTUAL_MEMORY();
  Physical *memory = (Physical *)handle;
  REQUIRE(handle != GARBAGE && !memory->released, CUDA_ERROR_INVALID_VALUE);
  memory->released = true;
  unreference(memory);
  return CUDA_SUCCESS;
}

CUresult cuMemMap(CUdeviceptr address, size_t size, size_t offset, CUmemGenericAllocationHandle handle,
                  unsigned long long flags) {
  ENTER_VIRTUAL_MEMORY();
  Physical *memory = (Physical *)handle;
  REQUIRE(handle != GARBAGE && !memory->released, CUDA_ERROR_INVALID_VALUE);
  REQUIRE(address % GRANULE == 0 && size == memory->size && offset == 0 && flags == 0, CUDA_ERROR_INVALID_VALUE);
  REQUIRE(covers(find(&reserved, address, size), address, size), CUDA_ERROR_INVALID_VALUE);
  REQUIRE(!find(&backed, address, size), CUDA_ERROR_INVALID_VALUE);
  memory->references++;
  add(&backed, (Span){.start = address, .size = size, .memory = memory, .is_mapping = true});
  return CUDA_SUCCESS;
}

CUresult cuMemUnmap(CUdeviceptr address, size_t size) {
  ENTER_VIRTUAL_MEMORY();
  Span *span = find(&backed, address, 1);
  REQUIRE(span && span->is_mapping && span->start == address && span->size == size, CUDA_ERROR_INVALID_VALUE);
  REQUIRE(!is_in_use(address, size), CUDA_ERROR_INVALID_VALUE);
  unreference(span->memory);
  drop(&backed, span);
  return CUDA_SUCCESS;
}

CUresult cuMemSetAccess(CUdeviceptr address, size_t size, const CUmemAccessDesc *access, size_t count) {
  ENTER_VIRTUAL_MEMORY();
  REQUIRE(size > 0 && count == 1 && is_gpu(access->location), CUDA_ERROR_INVALID_VALUE);
  REQUIRE(access->flags == CU_MEM_ACCESS_FLAGS_PROT_READWRITE, CUDA_ERROR_INVALID_VALUE);
  for (uintptr_t at = address; at < address + size;) {
    Span *span = find(&backed, at, 1);
    REQUIRE(span && span->is_mapping && span->start == at, CUDA_ERROR_INVALID_VALUE);
    REQUIRE(at + span->size <= address + size, CUDA_ERROR_INVALID_VALUE);
    REQUIRE(span->memory->gpu == access->location.id || state.peers, CUDA_ERROR_INVALID_DEVICE);
    span->granted |= 1u << access->location.id;
    at += span->size;
  }
  return CUDA_SUCCESS;
}
