/** Needs only the API: the core and the plugins are found as services. */
module dev.berth.example.hello {
  requires dev.berth.api;
  requires static org.jspecify;
}
