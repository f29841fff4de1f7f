// The part of the CUDA driver API that the stand-in needs: NVIDIA's header where there is one, and
// otherwise declarations that are checked against it wherever there is.
#pragma once

#include <stddef.h>

#define DRIVER_CONSTANTS(X)                                       \
  X(CUDA_SUCCESS, 0)                                              \
  X(CUDA_ERROR_INVALID_VALUE, 1)                                  \
  X(CUDA_ERROR_OUT_OF_MEMORY, 2)                                  \
  X(CUDA_ERROR_NOT_INITIALIZED, 3)                                \
  X(CUDA_ERROR_INVALID_DEVICE, 101)                               \
  X(CUDA_ERROR_INVALID_CONTEXT, 201)                              \
  X(CUDA_ERROR_PEER_ACCESS_UNSUPPORTED, 217)                      \
  X(CUDA_ERROR_INVALID_HANDLE, 400)                               \
  X(CUDA_ERROR_NOT_FOUND, 500)                                    \
  X(CUDA_ERROR_NOT_READY, 600)                                    \
  X(CUDA_ERROR_ILLEGAL_ADDRESS, 700)                              \
  X(CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED, 704)                  \
  X(CUDA_ERROR_NOT_SUPPORTED, 801)                                \
  X(CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, 102) \
  X(CU_MEM_ACCESS_FLAGS_PROT_READWRITE, 3)                        \
  X(CU_MEM_ALLOCATION_TYPE_PINNED, 1)                             \
  X(CU_MEM_ALLOC_GRANULARITY_RECOMMENDED, 1)                      \
  X(CU_MEM_LOCATION_TYPE_DEVICE, 1)                               \
  X(CU_MEMHOSTALLOC_PORTABLE, 1)                                  \
  X(CU_MEMHOSTALLOC_DEVICEMAP, 2)                                 \
  X(CU_STREAM_NON_BLOCKING, 1)                                    \
  X(CU_EVENT_BLOCKING_SYNC, 1)                                    \
  X(CU_EVENT_DISABLE_TIMING, 2)

#ifdef HAVE_CUDA_H
#include <cuda.h>
#define SAME_AS_NVIDIAS(name, value) _Static_assert(name == value, #name);
DRIVER_CONSTANTS(SAME_AS_NVIDIAS)
#else
#define AS_ENUMERATOR(name, value) name = value,
enum { DRIVER_CONSTANTS(AS_ENUMERATOR) };
typedef int CUresult, CUdevice, CUdevice_attribute, CUmemAllocationGranularity_flags;
typedef unsigned long long CUdeviceptr, CUmemGenericAllocationHandle;
typedef struct CUctx_st *CUcontext;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;
typedef struct {
  int type, id;
} CUmemLocation;
typedef struct {
  int type, requestedHandleTypes;
  CUmemLocation location;
  void *win32HandleMetaData;
  unsigned char allocFlags[8];
} CUmemAllocationProp;
typedef struct {
  CUmemLocation location;
  int flags;
} CUmemAccessDesc;
#endif

_Static_assert(sizeof(CUmemAllocationProp) == 32 && offsetof(CUmemAllocationProp, location) == 8 &&
                   offsetof(CUmemAllocationProp, allocFlags) == 24,
               "CUmemAllocationProp");
_Static_assert(sizeof(CUmemAccessDesc) == 12 && offsetof(CUmemAccessDesc, flags) == 8,
               "CUmemAccessDesc");
