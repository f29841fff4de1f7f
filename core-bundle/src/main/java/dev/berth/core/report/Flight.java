package dev.berth.core.report;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;

/** The events for the JDK's flight recorder. Each is begun before its work and ended after. */
public final class Flight {
  private Flight() {}

  /** Something that happened to some bytes of a pool. */
  @Category("Berth")
  public abstract static class PoolEvent extends Event {
    @Label("Pool")
    protected String pool = "";

    @Label("Device")
    protected String device = "";

    @Label("Bytes")
    @DataAmount
    protected long bytes;

    @Label("Outcome")
    protected String outcome = "";

    PoolEvent() {}

    /** Records the event, if a recording wants it. */
    public final void finish(String pool, String device, long bytes, String outcome) {
      this.pool = pool;
      this.device = device;
      this.bytes = bytes;
      this.outcome = outcome;
      record();
    }

    /** The recorder instruments only the concrete classes. */
    abstract void record();
  }

  /** A pool asked its device for memory. */
  @Name("dev.berth.Growth")
  @Label("Pool Growth")
  @Description("A pool asked its device for memory")
  public static final class Growth extends PoolEvent {
    /** Begins the event. */
    public Growth() {
      begin();
    }

    @Override
    void record() {
      commit();
    }
  }

  /** A buffer was copied to a new place on a device. */
  @Name("dev.berth.Move")
  @Label("Buffer Move")
  @Description("A buffer was copied to a new place on a device")
  public static final class Move extends PoolEvent {
    /** Begins the event. */
    public Move() {
      begin();
    }

    @Override
    void record() {
      commit();
    }
  }

  /** A buffer left its device for host memory or a file. */
  @Name("dev.berth.Spill")
  @Label("Buffer Spill")
  @Description("A buffer left its device for host memory or a file")
  public static final class Spill extends PoolEvent {
    /** Begins the event. */
    public Spill() {
      begin();
    }

    @Override
    void record() {
      commit();
    }
  }

  /** A request did not fit at first, and room was sought. */
  @Name("dev.berth.Recovery")
  @Label("Recovery")
  @Description("A request did not fit at first, and room was sought")
  public static final class Recovery extends PoolEvent {
    /** Begins the event. */
    public Recovery() {
      begin();
    }

    @Override
    void record() {
      commit();
    }
  }

  /** A request was refused. */
  @Name("dev.berth.OutOfMemory")
  @Label("Out of Device Memory")
  @Description("A request was refused")
  public static final class OutOfMemory extends PoolEvent {
    /** Begins the event. */
    public OutOfMemory() {
      begin();
    }

    @Override
    void record() {
      commit();
    }
  }
}
