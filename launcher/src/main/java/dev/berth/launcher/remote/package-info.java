/** Carries a session over a Unix socket. */
@NullMarked
package dev.berth.launcher.remote;

import org.jspecify.annotations.NullMarked;
