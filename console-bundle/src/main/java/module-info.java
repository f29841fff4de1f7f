// Gogo commands in the scope mem. The module is open because picocli fills in their fields.
open module dev.berth.console {
  requires dev.berth.api;
  requires dev.berth.trace;
  requires info.picocli;
  requires tools.jackson.core;
  requires static org.apache.felix.gogo.runtime;
  requires static org.jspecify;
  requires static osgi.annotation;
  requires static osgi.core;
}
