package dev.berth.console.osgi;

import dev.berth.console.command.Services;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;

/** Looks services up when a command asks, so that the console holds on to no other bundle. */
final class BundleServices implements Services {
  private final BundleContext context;

  BundleServices(BundleContext context) {
    this.context = context;
  }

  /**
   * Ungets nothing, since that would close the console's account with the manager. The framework
   * does so when either side goes.
   */
  @Override
  public <T> List<T> all(Class<T> type) {
    return references(type).map(context::getService).filter(Objects::nonNull).toList();
  }

  @Override
  public <T> Origin origin(Class<T> type, T service) {
    return references(type)
        .filter(reference -> service.equals(context.getService(reference)))
        .map(
            reference ->
                new Origin(
                    reference.getBundle().getSymbolicName(),
                    reference.getProperty(Constants.SERVICE_RANKING) instanceof Integer n ? n : 0))
        .findFirst()
        .orElse(new Origin("", 0));
  }

  private <T> Stream<ServiceReference<T>> references(Class<T> type) {
    try {
      return context.getServiceReferences(type, null).stream().sorted(Comparator.reverseOrder());
    } catch (InvalidSyntaxException e) {
      throw new AssertionError("there is no filter", e);
    }
  }

  @Override
  public List<String> stoppedBundles() {
    return Arrays.stream(context.getBundles())
        .filter(bundle -> bundle.getState() < Bundle.STARTING)
        .filter(bundle -> bundle.getHeaders().get(Constants.FRAGMENT_HOST) == null)
        .map(BundleServices::describe)
        .toList();
  }

  private static String describe(Bundle bundle) {
    String advice =
        bundle.getState() == Bundle.INSTALLED
            ? "%s is not resolved; `start %s` starts it, or says what it lacks"
            : "%s is stopped; `start %s` starts it";
    return advice.formatted(bundle.getSymbolicName(), bundle.getBundleId());
  }
}
