package dev.berth.it.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Method;
import org.junit.Test;
import org.osgi.framework.Bundle;

/** Uses the API by reflection alone, since a test wired to it would be refreshed with it. */
public class ApiRefreshIT extends InContainer {
  @Test
  public void aBufferOutlivesARefreshOfEveryBundleOfBerth() throws Exception {
    Bundle api = bundle("berth-api");
    Class<?> buffers = api.loadClass("dev.berth.Buffer");
    Method allocate = api.loadClass("dev.berth.Pool").getMethod("allocate", long.class);
    Method fill = buffers.getMethod("fill", byte.class);
    Method read = buffers.getMethod("read", long.class, MemorySegment.class);
    Method release = buffers.getMethod("release");
    await("a pool", () -> context.getAllServiceReferences("dev.berth.Pool", null) != null);
    Object pool = context.getService(context.getAllServiceReferences("dev.berth.Pool", null)[0]);
    Object buffer = allocate.invoke(pool, 3L << 20);

    api.update();
    refresh(api);

    assertThat(api.loadClass("dev.berth.Buffer")).isNotSameAs(buffers);
    byte[] bytes = new byte[2];
    fill.invoke(buffer, (byte) 7);
    read.invoke(buffer, 1L << 20, MemorySegment.ofArray(bytes));
    assertThat(bytes).containsExactly(7, 7);
    assertThatThrownBy(() -> allocate.invoke(pool, 1L))
        .hasCauseInstanceOf(IllegalStateException.class);
    assertThat(release.invoke(buffer)).isEqualTo(true);
    assertThatThrownBy(() -> release.invoke(buffer))
        .hasCauseInstanceOf(IllegalStateException.class);
    await("a new pool", () -> context.getAllServiceReferences("dev.berth.Pool", null) != null);
  }
}
