/** What applications call and plugins implement. */
module dev.berth.api {
  requires static org.jspecify;
  requires static osgi.annotation;

  exports dev.berth;
  exports dev.berth.admin;
  exports dev.berth.plan;
  exports dev.berth.spi;

  uses dev.berth.MemoryManager.Provider;
  uses dev.berth.admin.ManagerSpec.Provider;
}
