/**
 * What plugins implement: a {@link Device} hands out raw memory, a {@link PoolStrategy} decides
 * where buffers go in it, and a {@link RefCountListener} watches them.
 *
 * <p>Plugins are services, in OSGi or for {@link java.util.ServiceLoader}: register one and it is
 * in use. Of two with one name the higher ranking wins, and buffers move over to it.
 *
 * <p>A plugin is called until its last buffer has left, which can be after its bundle has stopped
 * and was refreshed. The core loads the bundle's classes beforehand; the plugin must not read its
 * resources or look classes up by name that late, nor release anything on deactivation. What it
 * throws reaches the caller as a {@link dev.berth.BerthException} that names it; a call that throws
 * must have changed nothing.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.berth.spi;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
