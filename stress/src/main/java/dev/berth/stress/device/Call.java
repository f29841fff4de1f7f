package dev.berth.stress.device;

/** The calls to a {@link StrictDevice} that can be made to fail. */
public enum Call {
  OPEN,
  CLOSE,
  ALLOCATE,
  FREE,
  FREE_BYTES,
  READ,
  WRITE,
  COPY,
  FILL,
  SYNCHRONIZE,
  VIEW,
  END_VIEW,
  RESERVE,
  MAP,
  UNMAP,
  RELEASE,
  CREATE_STREAM,
  DESTROY_STREAM,
  ADOPT_STREAM,
  FORGET_STREAM,
  QUEUE_COPY,
  QUEUE_READ,
  QUEUE_WRITE,
  RECORD_FENCE,
  QUERY_FENCE,
  AWAIT_FENCE,
  CLOSE_FENCE
}
