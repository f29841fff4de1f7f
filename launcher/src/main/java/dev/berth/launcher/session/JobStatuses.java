package dev.berth.launcher.session;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.felix.service.command.Job;
import org.apache.felix.service.command.JobListener;
import org.jspecify.annotations.Nullable;

/** Keeps the exit statuses that Gogo drops when it returns a result. Any thread may call it. */
final class JobStatuses implements JobListener {
  /** The status of the job that ended last within each job, or under null at the top level. */
  private final Map<@Nullable Job, Integer> latest =
      Collections.synchronizedMap(new WeakHashMap<>());

  @Override
  public void jobChanged(Job job, Job.Status previous, Job.Status current) {
    if (current == Job.Status.Done && job.result() != null) {
      latest.put(job.parent(), job.result().error());
    }
  }

  /** Returns and forgets the status of what the calling thread has just had Gogo execute. */
  int take() {
    Integer status = latest.remove(Job.Utils.current());
    return status == null ? Outcome.DONE : status;
  }
}
