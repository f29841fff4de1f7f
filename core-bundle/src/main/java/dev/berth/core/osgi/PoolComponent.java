package dev.berth.core.osgi;

import java.util.Collection;
import java.util.Map;
import org.osgi.framework.Constants;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** One pool's configuration. Declarative Services delivers it, so Config Admin is optional. */
@Component(
    configurationPid = "dev.berth.pool",
    configurationPolicy = ConfigurationPolicy.REQUIRE,
    service = {})
@Designate(ocd = PoolComponent.Form.class, factory = true)
public final class PoolComponent {
  /** {@code ComponentConstants.DEACTIVATION_REASON_CONFIGURATION_DELETED}. */
  private static final int CONFIGURATION_DELETED = 4;

  private final ConfiguredPools pools;
  private final String pid;

  /** Defines the pool. Bad settings are logged, not thrown, so that a later edit arrives here. */
  @Activate
  public PoolComponent(@Reference Container container, Map<String, ?> properties) {
    Object pids = properties.get(Constants.SERVICE_PID);
    this.pid = String.valueOf(pids instanceof Collection<?> all ? all.iterator().next() : pids);
    this.pools = container.pools();
    pools.update(pid, properties);
  }

  @Modified
  void update(Map<String, ?> properties) {
    pools.update(pid, properties);
  }

  @Deactivate
  void remove(int reason) {
    // Otherwise the core is stopping, and closes the pool itself.
    if (reason == CONFIGURATION_DELETED) {
      pools.delete(pid);
    }
  }

  /** Describes the keys to management tools. {@link PoolSettings} reads them. */
  @ObjectClassDefinition(
      id = "dev.berth.pool",
      name = "Berth pool",
      description = "A memory pool. Changing or deleting it frees no live buffer.")
  @interface Form {
    @AttributeDefinition(
        name = "Name",
        description = "Needed unless the configuration is named dev.berth.pool~NAME.",
        required = false)
    String name();

    @AttributeDefinition(name = "Devices", description = "Best first, separated by commas.")
    String devices() default "cpu:0";

    @AttributeDefinition(name = "Strategy", description = "What places the buffers.")
    String strategy() default "expandable";

    @AttributeDefinition(name = "Limit", description = "Caps the live bytes, such as 4GiB.")
    String limit() default "unlimited";

    @AttributeDefinition(name = "Max reserved", description = "Caps what is taken from a device.")
    String maxReserved() default "unlimited";

    @AttributeDefinition(
        name = "Options",
        description = "Options of the pool and its strategy, each as key=value.",
        required = false)
    String[] options();
  }
}
