package dev.berth.trace.osgi;

import dev.berth.admin.Admin;
import dev.berth.trace.record.Recordings;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * Offers {@link Recordings} as a service, so that a recording outlasts the command that began it.
 */
@Component(service = {})
public final class RecordingsComponent {
  private final Recordings recordings;
  private final ServiceRegistration<Recordings> registration;

  /** Called by Declarative Services. */
  @Activate
  public RecordingsComponent(BundleContext context, @Reference Admin admin) {
    recordings = new Recordings(admin);
    registration = context.registerService(Recordings.class, recordings, null);
  }

  @Deactivate
  void deactivate() {
    registration.unregister();
    recordings.close();
  }
}
