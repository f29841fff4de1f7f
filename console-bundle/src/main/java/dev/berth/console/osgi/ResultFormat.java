package dev.berth.console.osgi;

import dev.berth.Buffer;
import dev.berth.BufferInfo;
import dev.berth.Sizes;
import dev.berth.console.command.Operands;
import dev.berth.console.command.Shown;
import org.apache.felix.service.command.Converter;
import org.jspecify.annotations.Nullable;

/** Tells Gogo how to print what the commands return. */
final class ResultFormat implements Converter {
  @Override
  public @Nullable CharSequence format(Object target, int level, Converter escape) {
    return switch (target) {
      case Shown shown -> shown.toString();
      case Buffer buffer when buffer.refCount() == 0 -> "a released buffer";
      case Buffer buffer -> describe(buffer.info());
      default -> null;
    };
  }

  private static String describe(BufferInfo buffer) {
    return "%s  %s on %s"
        .formatted(Operands.name(buffer), Sizes.format(buffer.size()), buffer.device().name());
  }

  @Override
  public @Nullable Object convert(Class<?> type, Object value) {
    return null;
  }
}
