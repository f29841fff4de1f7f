package dev.berth.core.report;

import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.AnnotationElement;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.EventFactory;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.ValueDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * The events for the JDK's flight recorder. Each is begun before its work and finished after.
 *
 * <p>They are no subclasses of {@link Event}: the JVM makes those refer to its internal classes,
 * which a bundle cannot load. Their types are made only once a recorder has been started.
 */
public enum Flight {
  GROWTH("Growth", "Pool Growth", "A pool asked its device for memory"),
  MOVE("Move", "Buffer Move", "A buffer was copied to a new place on a device"),
  SPILL("Spill", "Buffer Spill", "A buffer left its device for host memory or a file"),
  RECOVERY("Recovery", "Recovery", "A request did not fit at first, and room was sought"),
  OUT_OF_MEMORY("OutOfMemory", "Out of Device Memory", "A request was refused");

  private final String id;
  private final String label;
  private final String description;

  Flight(String id, String label, String description) {
    this.id = id;
    this.label = label;
    this.description = description;
  }

  /** Begins an event of this kind. */
  @SuppressWarnings("EnumOrdinal")
  public Span begin() {
    if (!FlightRecorder.isInitialized()) {
      return Span.UNRECORDED;
    }
    Event event = Types.ALL.get(ordinal()).newEvent();
    event.begin();
    return new Span(event);
  }

  private EventFactory newType() {
    return EventFactory.create(
        List.of(
            new AnnotationElement(Name.class, "dev.berth." + id),
            new AnnotationElement(Label.class, label),
            new AnnotationElement(Description.class, description),
            new AnnotationElement(Category.class, new String[] {"Berth"})),
        List.of(
            new ValueDescriptor(String.class, "pool", List.of(label("Pool"))),
            new ValueDescriptor(String.class, "device", List.of(label("Device"))),
            new ValueDescriptor(
                long.class,
                "bytes",
                List.of(label("Bytes"), new AnnotationElement(DataAmount.class, DataAmount.BYTES))),
            new ValueDescriptor(String.class, "outcome", List.of(label("Outcome")))));
  }

  private static AnnotationElement label(String text) {
    return new AnnotationElement(Label.class, text);
  }

  /** Something that is happening to some bytes of a pool. */
  public record Span(@Nullable Event event) {
    private static final Span UNRECORDED = new Span(null);

    /** Records the event, if a recording wants it. */
    public void finish(String pool, String device, long bytes, String outcome) {
      if (event != null) {
        event.set(0, pool);
        event.set(1, device);
        event.set(2, bytes);
        event.set(3, outcome);
        event.commit();
      }
    }
  }

  private static final class Types {
    static final List<EventFactory> ALL = Stream.of(values()).map(Flight::newType).toList();
  }
}
