/**
 * What plugins implement: a {@link Device} hands out raw memory, a {@link PoolStrategy} decides
 * where buffers go in it, and a {@link RefCountListener} watches them.
 *
 * <p>Plugins are services, in OSGi or for {@link java.util.ServiceLoader}: register one and it is
 * in use. Of two with one name the higher ranking wins, and buffers move over to it.
 *
 * <p>A plugin is called until its last buffer has left, which can be after its bundle was refreshed
 * and can load no more classes. It must load all that it needs to copy, free, fail and close before
 * it registers. What it throws reaches the caller as a {@link dev.berth.BerthException} that names
 * it; a call that throws must have changed nothing.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.berth.spi;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
