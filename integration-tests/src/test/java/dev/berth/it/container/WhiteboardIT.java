package dev.berth.it.container;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.Buffer;
import dev.berth.MemoryManager;
import dev.berth.Pool;
import dev.berth.spi.Device;
import dev.berth.spi.DeviceAllocator;
import dev.berth.spi.DeviceContext;
import dev.berth.spi.RefCountListener;
import dev.berth.spi.RefCountListener.Change;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Dictionary;
import java.util.List;
import java.util.Map;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.Test;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.metatype.AttributeDefinition;
import org.osgi.service.metatype.MetaTypeInformation;
import org.osgi.service.metatype.MetaTypeService;
import org.osgi.service.metatype.ObjectClassDefinition;

/** What other bundles register with the core, and what they get from it. */
public class WhiteboardIT extends WithBuffers {
  @Test
  public void buffersFollowTheHighestRankingAsItChanges() throws Exception {
    Device rival = new Rival("cpu:0", service(Device.class));
    try (Sample sample = new Sample(pool("default"), 100_000, 1)) {
      ServiceRegistration<Device> service = context.registerService(Device.class, rival, rank(5));
      awaitOn(sample, true);
      service.setProperties(rank(-5));
      awaitOn(sample, false);
      service.setProperties(rank(7));
      awaitOn(sample, true);
      int generation = sample.buffer.device().generation();
      service.setProperties(
          FrameworkUtil.asDictionary(Map.of(Constants.SERVICE_RANKING, 7, "a", 1)));
      assertThat(pool("default").device().generation()).isEqualTo(generation);
      service.unregister();
      awaitOn(sample, false);
    }
  }

  @Test
  public void aPluginThatIsRefusedIsLoggedAndDisturbsNothing() throws Exception {
    ServiceRegistration<Device> service =
        context.registerService(Device.class, new Rival(null, null), null);
    log.awaitLineWith(Rival.class.getName());
    service.unregister();
    Sample.assorted(pool("default")).forEach(Sample::close);
  }

  @Test
  public void aListenerHearsOfCountsWhileItIsRegistered() throws Exception {
    List<Change> heard = new ArrayList<>();
    ServiceRegistration<RefCountListener> service =
        context.registerService(RefCountListener.class, event -> heard.add(event.change()), null);
    service.setProperties(rank(3));
    pool("default").allocate(8).release();
    service.unregister();
    pool("default").allocate(8).release();
    assertThat(heard).containsOnlyOnce(Change.ALLOCATED, Change.FREED);
  }

  @Test
  public void whatABundleHoldsWhenItStopsIsReportedAgainstItAndStaysValid() throws Exception {
    Bundle consumer = bundle(CONSUMER);
    consumer.start();
    BundleContext its = consumer.getBundleContext();
    MemoryManager manager = its.getService(its.getServiceReference(MemoryManager.class));
    try (Sample left = new Sample(manager.pool("default"), 3 << 20, 1)) {
      assertThat(left.buffer.info().allocator()).isEqualTo("default/dev.berth.example.consumer");
      consumer.stop();
      log.awaitLineWith("dev.berth.example.consumer", "3 MiB");
    }
  }

  @Test
  public void aConsumerCannotCloseWhatItShares() throws Exception {
    manager().close();
    Bundle consumer = bundle(CONSUMER);
    consumer.start();
    BundleContext its = consumer.getBundleContext();
    its.getService(its.getServiceReference(Pool.class)).close();
    try (Buffer buffer = pool("default").allocate(8)) {
      assertThat(buffer.info().allocator()).endsWith(context.getBundle().getSymbolicName());
    }
    consumer.stop();
  }

  @Test
  public void theFlightRecorderGetsEventsFromInsideABundle() throws Exception {
    Path file = Path.of("target", "container.jfr");
    try (Recording recording = new Recording()) {
      recording.start();
      pool("default").allocate(200 << 20).release();
      recording.dump(file);
    }
    assertThat(RecordingFile.readAllEvents(file))
        .anyMatch(event -> event.getEventType().getName().equals("dev.berth.Growth"));
  }

  @Test
  public void managementToolsFindTheFormOfAPool() throws Exception {
    MetaTypeInformation forms = service(MetaTypeService.class).getMetaTypeInformation(bundle(CORE));
    assertThat(forms.getFactoryPids()).contains("dev.berth.pool");
    ObjectClassDefinition form = forms.getObjectClassDefinition("dev.berth.pool", null);
    assertThat(form.getAttributeDefinitions(ObjectClassDefinition.ALL))
        .extracting(AttributeDefinition::getID)
        .contains("devices", "strategy", "limit", "maxReserved", "options");
  }

  private static void awaitOn(Sample sample, boolean rival) throws Exception {
    await("the move", () -> sample.buffer.device().description().equals("rival") == rival);
    sample.verify();
  }

  private static Dictionary<String, ?> rank(int ranking) {
    return FrameworkUtil.asDictionary(Map.of(Constants.SERVICE_RANKING, ranking));
  }

  private record Rival(String name, Device memory) implements Device {
    @Override
    public String description() {
      return "rival";
    }

    @Override
    public DeviceAllocator open(DeviceContext context) {
      return memory.open(context);
    }
  }
}
