package dev.berth.launcher.session;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.felix.gogo.runtime.Closure;
import org.apache.felix.service.command.Job;
import org.apache.felix.service.command.JobListener;
import org.jspecify.annotations.Nullable;

/** Keeps what Gogo drops when it returns a result. Any thread may call it. */
final class JobStatuses implements JobListener {
  /** The status of the job that ended last within each job, or under null at the top level. */
  private final Map<@Nullable Job, Integer> latest =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** The first failure in an early stage of a pipe, at any depth within each job. */
  private final Map<@Nullable Job, Throwable> pipeFailures =
      Collections.synchronizedMap(new WeakHashMap<>());

  @Override
  public void jobChanged(Job job, Job.Status previous, Job.Status current) {
    if (current != Job.Status.Done || job.result() == null) {
      return;
    }
    Throwable failure =
        job.session().put(Closure.PIPE_EXCEPTION, null) instanceof Exception pipe
            ? pipe.getSuppressed()[0]
            : pipeFailures.remove(job);
    if (previous == Job.Status.Foreground) {
      latest.put(job.parent(), job.result().error());
      if (failure != null) {
        pipeFailures.putIfAbsent(job.parent(), failure);
      }
    }
  }

  /** Returns and forgets the status of what the calling thread has just had Gogo execute. */
  int take() {
    Integer status = latest.remove(Job.Utils.current());
    return status == null ? Outcome.DONE : status;
  }

  /** Likewise for a pipe's failure, which Gogo prints and then calls a success. */
  @Nullable Throwable takePipeFailure() {
    return pipeFailures.remove(Job.Utils.current());
  }
}
