package dev.berth.lwjgl;

import org.lwjgl.opencl.CL;
import org.lwjgl.system.Configuration;

/** The system's OpenCL loader, and LWJGL's link to it. */
public final class OpenClLibrary {
  private OpenClLibrary() {}

  /** Returns the name by which the operating system finds the loader. Does not start LWJGL. */
  public static String name() {
    String system = System.getProperty("os.name", "");
    if (system.startsWith("Windows")) {
      return "OpenCL.dll";
    }
    // LWJGL's own choice, libOpenCL.so, comes only with development packages.
    return system.startsWith("Mac")
        ? "/System/Library/Frameworks/OpenCL.framework/OpenCL"
        : "libOpenCL.so.1";
  }

  /** Starts LWJGL, unless an earlier call or the application has. */
  static synchronized void link() {
    Configuration.OPENCL_EXPLICIT_INIT.set(true);
    if (Configuration.MEMORY_BACKEND.get() == null) {
      // The default, sun.misc.Unsafe, makes the JVM print a warning.
      Configuration.MEMORY_BACKEND.set("ffm");
    }
    try {
      CL.getFunctionProvider();
    } catch (IllegalStateException notYet) {
      CL.create(name());
    }
  }
}
