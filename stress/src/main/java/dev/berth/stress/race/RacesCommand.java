package dev.berth.stress.race;

import java.util.ArrayList;
import java.util.List;
import org.openjdk.jcstress.Main;

/** The command {@code stress/run races}: jcstress, with the options that these tests need. */
public final class RacesCommand {
  /** Short strides, since each race of the caches has a pool to itself. */
  private static final List<String> ALWAYS =
      List.of(
          "-jvmArgsPrepend=--enable-native-access=ALL-UNNAMED", "-strideSize=32", "-strideCount=4");

  /** One JVM for each race, instead of one for each mix of compilers and their flags. */
  private static final List<String> QUICK =
      List.of(
          "-jvmArgs=-XX:+UseSerialGC",
          "-sc=false",
          "-af=NONE",
          "-pth=false",
          "-f=1",
          "-fsm=1",
          "-iters=1",
          "-time=1000");

  private RacesCommand() {}

  /** Takes {@code --quick} and jcstress's own options. Throws if a race fails. */
  public static void main(String[] arguments) throws Exception {
    List<String> options = new ArrayList<>(ALWAYS);
    for (String argument : arguments) {
      options.addAll(argument.equals("--quick") ? QUICK : List.of(argument));
    }
    Main.main(options.toArray(String[]::new));
  }
}
