/** Launches a kernel on Berth's buffers through OpenCL. */
module dev.berth.example.opencl {
  requires static org.jspecify;
  requires dev.berth.api;
  requires dev.berth.lwjgl;
}
