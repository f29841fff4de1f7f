package dev.berth.launcher.osgi;

import java.io.File;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceReference;

/**
 * Lets a configuration file be named {@code FACTORY~NAME.cfg}, like the PID that it defines, and
 * end in any letter case. File Install knows only {@code FACTORY-NAME.cfg}, so this installer hands
 * it the file by that name.
 *
 * <p>It is a proxy because File Install does not import its own API, which the launcher therefore
 * cannot share with it.
 */
final class TildeNames implements InvocationHandler {
  private static final String INSTALLER = "org.apache.felix.fileinstall.ArtifactInstaller";

  private static final Pattern CONFIGURATION = Pattern.compile("(?i)(.+)(\\.cfg|\\.config)");

  private final Bundle fileInstall;

  private TildeNames(Bundle fileInstall) {
    this.fileInstall = fileInstall;
  }

  /** Registers the installer. Call it before File Install starts. */
  static void register(BundleContext context, Bundle fileInstall) {
    Class<?> type;
    try {
      type = fileInstall.loadClass(INSTALLER);
    } catch (ClassNotFoundException _) {
      return; // It does not resolve, which starting it will report.
    }
    context.registerService(
        INSTALLER,
        Proxy.newProxyInstance(
            type.getClassLoader(), new Class<?>[] {type}, new TildeNames(fileInstall)),
        FrameworkUtil.asDictionary(Map.of(Constants.SERVICE_RANKING, 1)));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (method.getDeclaringClass() == Object.class) {
      return method.getName().equals("equals")
          ? Boolean.valueOf(isProxyOfThis(arguments[0]))
          : method.invoke(this, arguments);
    }
    File file = (File) arguments[0];
    if (method.getName().equals("canHandle")) {
      return !new Dashed(file).getName().equals(file.getName());
    }
    try {
      return method.invoke(builtInInstaller(), new Dashed(file));
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }

  private boolean isProxyOfThis(@Nullable Object other) {
    return other instanceof Proxy && equals(Proxy.getInvocationHandler(other));
  }

  private Object builtInInstaller() {
    for (ServiceReference<?> service : fileInstall.getRegisteredServices()) {
      if (List.of((String[]) service.getProperty(Constants.OBJECTCLASS)).contains(INSTALLER)) {
        return fileInstall.getBundleContext().getService(service);
      }
    }
    throw new IllegalStateException("Config Admin is not running");
  }

  /** The same file, with the name that File Install understands. */
  private static final class Dashed extends File {
    private static final long serialVersionUID = 1L;

    Dashed(File file) {
      super(file.getPath());
    }

    @Override
    public String getName() {
      Matcher name = CONFIGURATION.matcher(super.getName());
      return name.matches()
          ? name.group(1).replaceFirst("^([^-~]+)~", "$1-") + name.group(2).toLowerCase(Locale.ROOT)
          : super.getName();
    }
  }
}
