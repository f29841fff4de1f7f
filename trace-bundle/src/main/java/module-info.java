/** File formats, recording, replay and the simulated device. Only the console may use them. */
@SuppressWarnings("module") // The console is built after this module.
module dev.berth.trace {
  requires static org.jspecify;
  requires static org.osgi.service.component.annotations;
  requires static osgi.core;
  requires transitive dev.berth.api;
  requires de.siegmar.fastcsv;

  exports dev.berth.trace.event to
      dev.berth.console;
  exports dev.berth.trace.explain to
      dev.berth.console;
  exports dev.berth.trace.file to
      dev.berth.console;
  exports dev.berth.trace.format to
      dev.berth.console;
  exports dev.berth.trace.history to
      dev.berth.console;
  exports dev.berth.trace.record to
      dev.berth.console;
  exports dev.berth.trace.replay to
      dev.berth.console;
  exports dev.berth.trace.torch to
      dev.berth.console;
}
