/**
 * LWJGL's core and OpenCL binding, with their native libraries. The module is open because LWJGL
 * asks its class loader for those.
 */
@SuppressWarnings("module") // The friend is built later.
open module dev.berth.lwjgl {
  requires static org.jspecify;
  requires static osgi.annotation;
  requires jdk.unsupported;

  exports dev.berth.lwjgl to
      dev.berth.opencl;
  exports org.lwjgl;
  exports org.lwjgl.opencl;
  exports org.lwjgl.system;
  exports org.lwjgl.system.libffi;
}
