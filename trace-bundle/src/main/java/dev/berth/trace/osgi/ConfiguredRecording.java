package dev.berth.trace.osgi;

import dev.berth.trace.record.Recording;
import dev.berth.trace.record.Recordings;
import java.nio.file.Path;
import java.util.Map;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Records a pool for as long as a factory configuration names it and a file. */
@Component(
    service = {},
    configurationPid = "dev.berth.record",
    configurationPolicy = ConfigurationPolicy.REQUIRE)
public final class ConfiguredRecording {
  private final Recordings recordings;
  private final Recording recording;

  /** Called by Declarative Services. */
  @Activate
  public ConfiguredRecording(@Reference Recordings recordings, Map<String, Object> settings) {
    this.recordings = recordings;
    recording = recordings.start(setting(settings, "pool"), Path.of(setting(settings, "file")));
  }

  @Deactivate
  void deactivate() {
    recordings.stop(recording);
  }

  private static String setting(Map<String, Object> settings, String key) {
    return settings.entrySet().stream()
        .filter(setting -> setting.getKey().equalsIgnoreCase(key))
        .map(setting -> setting.getValue().toString().strip())
        .filter(value -> !value.isEmpty())
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "A dev.berth.record configuration needs '" + key + "'"));
  }
}
