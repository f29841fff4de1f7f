/** JCuda's binding of the driver API, with its native libraries. */
module dev.berth.jcuda {
  requires static org.jspecify;
  requires static osgi.annotation;
  requires java.logging;

  exports dev.berth.jcuda;
  exports jcuda;
  exports jcuda.driver;
}
