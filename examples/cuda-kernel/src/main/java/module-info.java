/** Launches a kernel on Berth's buffers through CUDA. */
module dev.berth.example.cuda {
  requires static org.jspecify;
  requires dev.berth.api;
  requires dev.berth.jcuda;
}
