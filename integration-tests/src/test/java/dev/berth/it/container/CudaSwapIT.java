package dev.berth.it.container;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.Assume.assumeTrue;

import dev.berth.Stream;
import dev.berth.it.Drivers;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.Test;
import org.osgi.framework.Bundle;

/** Replaces the CUDA bundle under load, over the stand-in driver. */
@SuppressWarnings("restricted")
public class CudaSwapIT extends WithAccelerator {
  @Test
  public void updatesLoseNoByteAndBreakNoRuleOfTheDriver() throws Throwable {
    Optional<Path> library = Drivers.cudaStandIn();
    assumeTrue("The stand-in driver needs gcc, and Linux on x86-64", library.isPresent());
    SymbolLookup driver = SymbolLookup.libraryLookup(library.get(), Arena.global());
    Bundle cuda = start("berth-jcuda", "berth-cuda", "cuda-host:0");

    try (Stream stream = manager().createStream("cuda:0")) {
      long handle = stream.nativeHandle();
      cycleUnderLoad(
          cuda,
          stream,
          List.of("cuda:0", "cuda-host:0"),
          () -> assertThat(stream.nativeHandle()).isEqualTo(handle));
    }

    cuda.stop();
    awaitNothingDraining();
    for (String name :
        List.of("violations", "used 0", "page-locked", "reservations", "streams", "events")) {
      assertThat(figure(driver, name)).as(name).isZero();
    }
    assertThat(figure(driver, "cuMemCreate")).isGreaterThan(CYCLES);
  }

  private static long figure(SymbolLookup driver, String name) throws Throwable {
    return (long)
        Linker.nativeLinker()
            .downcallHandle(
                driver.findOrThrow("standInGet"), FunctionDescriptor.of(JAVA_LONG, ADDRESS))
            .invokeExact(Arena.ofAuto().allocateFrom(name));
  }
}
